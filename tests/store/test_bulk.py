import pandas as pd

from huellitas_desktop.store.database import bulk
from huellitas_desktop.values import columns as col

SIGNS = ["a\tb", "a\nb", "a\r\nb", "C:\\new\\tab", "\\N", "\\.", '"', "it's", "\\", "ñ 🐾", "NULL"]


def test_text_arrives_as_it_was_whatever_signs_it_has(shop_on_both):
    rows = pd.DataFrame(
        {
            "place": pd.Series([*range(len(SIGNS)), None], dtype="Int64"),
            "said": col.texts([*SIGNS, ""]),
            "same": col.texts(["x\t'\\"] * (len(SIGNS) + 1)),
        }
    )
    with shop_on_both.database() as database:
        database.execute_sql("CREATE TABLE tried (place BIGINT, said TEXT, same TEXT)")
        bulk.insert(database, "tried", rows)
        stored = database.execute_sql("SELECT * FROM tried ORDER BY place NULLS LAST").fetchall()
    expected = [*enumerate(SIGNS), (None, None)]
    assert stored == [(place, said, "x\t'\\") for place, said in expected]
