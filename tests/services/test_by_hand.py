import csv
import datetime
from dataclasses import replace

import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.answers import CellEdit
from huellitas_desktop.importing.rules.amounts.markup import Markup
from huellitas_desktop.services.history import past_runs
from tests.support.shop import codes

CATALOGUE = "sku,name,price,stock,counted_on,brand\nA,Collar,10,3,2025-01-01,Sol\nB,Collar viejo,,4,2025-02-01,\nC,=Cama,5,,,Mar\n"


@pytest.fixture
def shop(shop_on_both):
    return shop_on_both


def correct(shop, kind, position, **typed):
    return shop.correct(kind, shop.keys(kind)[position], **typed)


def test_a_correction_changes_what_was_typed_and_nothing_else(shop):
    shop.load("products", CATALOGUE)
    run = correct(shop, "products", 2, name="Heno", brand="")
    assert [(c.field, c.new) for c in run.changes] == [("name", "Heno"), ("brand", "")]
    assert [(c.field, c.new) for c in correct(shop, "products", 0, stock="9").changes] == [
        ("stock", "9"),
        ("counted_on", str(datetime.date.today())),
    ]
    assert [run.source for run in shop.history()[:2]] == ["Correction"] * 2


@pytest.mark.parametrize(
    ("typed", "code"),
    [({"price": "-1"}, "negative-price"), ({"sku": "B"}, "sku-taken"), ({"sku": ""}, "missing")],
)
def test_it_takes_the_same_checks(shop, typed, code):
    shop.load("products", CATALOGUE)
    before = shop.tables()
    with pytest.raises(Refusal) as refused:
        correct(shop, "products", 0, **typed)
    assert (refused.value.code, shop.tables()) == (code, before)


def test_a_changed_code_still_finds_its_product(shop):
    shop.load("products", CATALOGUE)
    correct(shop, "products", 0, sku="Z")
    shop.load("products", "sku,price\nA,12\n", {"updated": 1})
    assert shop.table("products", "sku", "price", "counted_on")[-1] == ("Z", "12.00", "2025-01-01")


def test_a_line_keeps_its_place_or_moves_without_overwriting_another(shop):
    shop.load(
        "sales",
        "id,date,sku,quantity,price\n1,2025-01-01,A,1,10\n1,2025-01-01,A,2,10\n1,2025-01-01,B,5,1\n",
    )
    assert correct(shop, "sales", 1, quantity="3").counts.updated == 1
    assert correct(shop, "sales", 2, sku="A").counts.updated == 1
    assert shop.table("sales", "sku", "total") == [("A", "10.00"), ("A", "30.00"), ("A", "5.00")]


def test_a_sale_with_no_number_is_corrected_and_its_old_file_then_questioned(shop):
    text = "date,name,total\n" + "2025-01-01,Snack,30\n" * 2
    shop.load("sales", text)
    correct(shop, "sales", 0, total="35", quantity="1")
    assert shop.table("sales", "total") == ["30.00", "35.00"]
    assert shop.question("sales", text).code == "overlap"


def test_deleting_and_discontinuing(shop):
    shop.load("products", CATALOGUE)
    shop.discontinue(["A", "C"])
    run = shop.delete("products", ["B"])
    assert (run.status, run.counts.read, run.removals) == ("loaded", 0, ["B"])
    assert shop.table("products", "name", "active") == [("Collar", "false"), ("'=Cama", "false")]


def test_merging(shop):
    shop.load("products", CATALOGUE)
    shop.load("products", "codigo,descripcion,precio\n55,Collar,7\n", supplier="Kira")
    shop.merge(["B", "A"])
    fields = ("sku", "name", "price", "currency", "stock", "counted_on", "brand")
    assert shop.table("products", *fields)[:-1] == [
        ("B", "Collar viejo", "10.00", "ARS", "7", "2025-02-01", "Sol")
    ]
    shop.load("products", "sku,name,price\nA,Collar,11\n", {"updated": 1})
    shop.load(
        "products", "codigo,descripcion,precio\n55,Collar,8\n", {"updated": 1}, supplier="Kira"
    )
    assert shop.table("products", "name", "price", "cost")[0] == ("Collar viejo", "11.00", "8.00")


def reopened(shop, run, *edits):
    source, recipe = past_runs.reopen(shop.workspace, run.id, Progress())
    return shop.carry_out((source, replace(recipe, edits=(*recipe.edits, *edits))))


def test_held_rows_reopen_with_their_rules_after_the_file_is_gone(shop):
    path = shop.file("sku;name;cost\nA;a;1,50\nB;b;doce\nC;c;x\n")
    first = shop.load("products", path, rules=(Markup(factor="2"),))
    path.unlink()
    shop.load("products", "sku,price\nA,99\n")
    second = reopened(shop, first, CellEdit(3, "cost", "1,200"))
    assert (second.counts.read, second.counts.added, codes(second)) == (2, 1, [(4, "not-a-number")])
    assert reopened(shop, second, CellEdit(4, "cost", "1")).counts.read == 1
    assert shop.table("products", "price") == ["99.00", "2400.00", "2.00"]


def test_a_fixed_sale_that_equals_a_stored_one_is_one_more(shop):
    run = shop.load("sales", "date,name,total\n2025-01-01,Snack,x\n2025-01-01,Snack,30\n")
    assert reopened(shop, run, CellEdit(2, "total", "30")).counts.added == 1
    assert shop.table("sales", "total") == ["30.00"] * 2


def test_held_rows_export_with_their_reasons(shop):
    run = shop.load("products", "sku,name,price\nA,a,1\nB,=b,-5\nTOTAL,,1\n")
    past_runs.export_held(shop.workspace, run.id, shop.folder / "held.csv", Progress())
    with (shop.folder / "held.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["sku", "name", "price", "Line", "Reason"],
            ["B", "'=b", "-5", "3", "Price “-5” is negative."],
        ]
