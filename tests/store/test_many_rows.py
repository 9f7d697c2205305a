"""The ways that are taken only for many rows must give what the others do."""

import threading
from pathlib import Path

import pytest

from huellitas_desktop.base.errors import Cancelled
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.answers import Overlap
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.imports import first_looks, loading
from huellitas_desktop.shop.database import open_database
from huellitas_desktop.sources.file import FileSource
from huellitas_desktop.values import columns as col
from tests.support.shop import codes

COUNT = 30_000


def sales(numbers, price=lambda _n: "2.50"):
    lines = (
        f'T{n},2025-03-{n % 28 + 1:02},P{n % 50},"Cama, ""{n % 7}"" ñ",{"C1" * (n % 2)},2,{price(n)}\n'
        for n in numbers
    )
    return "sale_id,date,sku,name,customer_id,quantity,price\n" + "".join(lines)


def test_every_check_and_every_value_survives_size(shop_on_both):
    shop, odd = shop_on_both, {7: "doce", 21_000: "#REF!", 29_999: "1,2"}
    run = shop.load(
        "sales", sales(range(COUNT), lambda n: odd.get(n, "2.50")), {"added": COUNT - 3, "held": 3}
    )
    assert codes(run) == [(9, "not-a-number"), (21_002, "cell-error"), (30_001, "too-many-cells")]
    assert shop.sql(
        "SELECT COUNT(customer_id), COUNT(DISTINCT name), SUM(total) FROM hd_sale_line"
    ) == [(COUNT // 2 - 2, 7, 500 * (COUNT - 3))]
    before = shop.exported("sales")
    assert Path(run.backup).read_bytes() == before
    changed = shop.load(
        "sales",
        sales(range(COUNT), lambda n: "3" if n % 10 == 0 else "2.50"),
        {"added": 3, "updated": COUNT // 10 - 1, "unchanged": COUNT * 9 // 10 - 2},
    )
    shop.load(
        "sales",
        sales(range(1, COUNT, 10)),
        {"unchanged": COUNT // 10},
        dry_run=True,
        overlap=Overlap.ADD,
    )  # sparse
    shop.undo(changed)
    assert shop.exported("sales") == before


def test_a_columns_distinct_values_are_forgotten_with_it():
    column, before = col.texts(["a", "b"] * 10_000), len(col._CODED)
    assert (col.matches(column, "b").sum(), len(col._CODED)) == (10_000, before + 1)
    del column
    assert len(col._CODED) == before


def test_cancel_stops_a_statement_that_would_never_end(shop_on_both):
    progress, done = Progress(), threading.Event()

    def press():
        while not done.wait(0.2):
            progress.cancel()

    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT 1 FROM n) SELECT COUNT(*) FROM n"

    def run():
        with open_database(shop_on_both.workspace.address, progress, create=False) as database:
            threading.Thread(target=press, daemon=True).start()
            database.execute_sql(endless)

    with pytest.raises(Cancelled):
        run()
    done.set()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_large_files_first_rows_come_apart(shop, encoding):
    content = sales(range(100_000)).encode(encoding)
    attempt = loading.begin(shop.workspace, FileSource(shop.file(content)), Recipe(), Progress())
    table = first_looks.first_look(shop.workspace, attempt, Progress())
    assert (table.headers[3], table.cells.iloc[1, 3], 100 < len(table) < 5_000) == (
        "name",
        'Cama, "1" ñ',
        True,
    )
