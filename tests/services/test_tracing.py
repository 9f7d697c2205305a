import json

import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.answers import CellEdit
from huellitas_desktop.importing.rules.amounts.markup import Markup
from huellitas_desktop.importing.rules.text.fill import FillDown
from huellitas_desktop.services.history import tracing
from huellitas_desktop.shop.kinds import KINDS
from tests.services.test_by_hand import correct
from tests.services.test_imports_after_changes import delete
from tests.support.shop import workbook


@pytest.fixture
def shop(shop_on_both):
    return shop_on_both


def origins(shop, kind, title, field):
    (story,) = tracing.explain(shop.workspace, KINDS[kind], title, Progress())
    return [origin for origin in story.origins if origin.field == field]


def test_each_value_has_its_run_line_text_and_rules_after_the_file_is_gone(shop):
    path = shop.file(
        "Lista\n\nsku;name;Precio;brand\nZ;Bol;2,50;\nA;Collar;$ 1.250,50;Marca: Sol\n"
    )
    shop.load("products", path)
    path.unlink()
    shop.load("products", "sku,stock\nA,4\n")
    shop.load(
        "products",
        "sku,cost\nA,x\n",
        rules=(Markup(factor="2"),),
        edits=(CellEdit(2, "cost", "9"),),
    )
    first, second = origins(shop, "products", "A", "price")
    assert (first.run.source, first.line, first.column, first.original) == (
        path.name,
        5,
        "Precio",
        "$ 1.250,50",
    )
    assert (second.run.id, second.value, second.rules) == (3, "18.00", ("Price is Cost, × 2",))
    assert [(o.original, o.typed) for o in origins(shop, "products", "A", "cost")] == [("x", "9")]
    assert origins(shop, "products", "a", "brand")[0].rules == ("Keep just the name in Brand",)


def test_the_right_sheet_is_read(shop):
    def second_sheet(book):
        for cells in (["sku", "name", "price"], ["A", "Collar", "12,50"]):
            (book["B"] if "B" in book else book.create_sheet("B")).append(cells)

    shop.load(
        "products", workbook([["sku", "name", "price"], ["A", "Cama", 1]], second_sheet), sheet="B"
    )
    assert origins(shop, "products", "A", "price")[0].original == "12,50"


def test_a_row_is_followed_through_a_new_key_and_to_its_removal(shop):
    shop.load(
        "sales",
        "id,date,name,total\n7,25/01/2025,Cama,5\n7,25/01/2025,Cama,6\n7,25/01/2025,Bol,1\n",
    )
    delete(shop, "sales", 1)
    assert [
        (o.run.id, o.line) for o in origins(shop, "sales", "2025-01-25 / 7 / Bol", "total")
    ] == [(1, 4)]
    moved = tracing.trace(shop.workspace, KINDS["sales"], shop.keys("sales")[1], Progress())
    assert [(o.value, o.line) for o in moved.origins if o.field == "total"] == [("6.00", 3)]
    correct(shop, "sales", 0, date="2025-01-26")
    dates = origins(shop, "sales", "2025-01-26 / 7 / bol", "date")
    assert [(o.original, o.typed) for o in dates] == [("25/01/2025", None), ("", "2025-01-26")]
    (gone,) = tracing.explain(shop.workspace, KINDS["sales"], "2025-01-25 / 7 / Bol", Progress())
    assert gone.removed_by.id == 3


def test_a_typed_spec_leads_to_its_label(shop):
    shop.load(
        "parts", json.dumps([{"source": "Uno", "sku": "1", "specs": {"Mass": "1 kg", "Pins": 2}}])
    )
    assert [(o.value, o.original) for o in origins(shop, "parts", "Uno / 1", "weight_g")] == [
        ("1000", "Mass: 1 kg")
    ]


def test_an_unknown_key_says_what_a_key_is(shop):
    with pytest.raises(Refusal, match="Store / Date / Sale number / Item"):
        origins(shop, "sales", "7'; --", "total")


def test_only_the_later_files_spec_is_its_original(shop):
    shop.load("parts", "sku,name,Weight (g)\nM1,Motor,50\n")
    shop.load("parts", "sku,name,Weight (kg)\nM1,Motor,0.06\n")
    found = origins(shop, "parts", "M1", "weight_g")
    assert [one.original for one in found] == ["Weight (g): 50", "Weight (kg): 0.06"]


def test_a_merged_value_leads_to_the_other_products_line(shop):
    shop.load("products", "sku,name,price\nA,Collar,\nB,Collar x,$ 20\n")
    shop.merge(["A", "B"])
    theirs, ours = origins(shop, "products", "A", "price")
    assert (theirs.line, theirs.original, ours.rules) == (3, "$ 20", ("Merged in from B",))


def test_a_value_from_another_cell_leads_to_that_cell(shop):
    file = "sku,name,category,brand\nA,Collar,Perros > Paseo,Sol\nB,Bol,,\n"
    shop.load("products", file, rules=(FillDown("brand"),))
    assert origins(shop, "products", "A", "subcategory")[0].original == "Perros > Paseo"
    assert [(o.line, o.original) for o in origins(shop, "products", "B", "brand")] == [(2, "Sol")]


def test_a_subcategory_comes_from_the_path_though_the_name_has_its_word(shop):
    shop.load("products", "sku,name,category\nA,Alimento perro,Perros > Alimento\n")
    (story,) = tracing.explain(shop.workspace, KINDS["products"], "A", Progress())
    assert [one.column for one in story.origins if one.field == "subcategory"] == ["category"]
