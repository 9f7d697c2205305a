"""A file that comes after rows were corrected, deleted, merged or fixed."""

from dataclasses import replace

import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.answers import CellEdit, Overlap
from huellitas_desktop.importing.rules.rows.checks import Unique
from huellitas_desktop.services.history import past_runs
from huellitas_desktop.services.imports import loading
from tests.services.test_by_hand import correct, reopened
from tests.support.shop import codes

SALE = "id,date,name,total\n1,2025-01-01,Colar,10\n"
NOTE = "delivery_note,shipment_date,sku,quantity\nR1,2025-01-01,A,2\n"
COLLARS = (
    "sku,name,price,stock,barcode\nA,Collar rojo,100,3,7790001000019\n"
    "C,Collar rojo chico,90,4,7790001000033\n"
)
KIRA = "codigo,descripcion,precio\n55,Collar rojo,{}\n"


@pytest.fixture
def shop(shop_on_both):
    return shop_on_both


def delete(shop, kind, *positions):
    keys = [shop.keys(kind)[at] for at in positions]
    return shop.delete(kind, keys)


@pytest.mark.parametrize(
    ("kind", "file", "typed"),
    [("sales", SALE, {"date": "2025-01-02"}), ("orders", NOTE, {"sku": "Z"})],
)
def test_a_corrected_line_does_not_come_back_with_its_file(shop, kind, file, typed):
    shop.load(kind, file)
    correct(shop, kind, 0, **typed)
    assert codes(shop.load(kind, file, {"held": 1})) == [(2, "loaded-before")]
    shop.load(kind, file, {"added": 1}, overlap=Overlap.ADD)


def test_an_edited_line_is_not_added_beside_itself(shop):
    shop.load("orders", NOTE, edits=(CellEdit(2, "sku", "Z"),))
    shop.load("orders", NOTE, {"held": 1})
    shop.load("orders", NOTE, {"added": 1}, constants={"supplier": "Kira"})


def test_a_ticket_that_loses_one_item_and_gains_another_is_a_question(shop):
    shop.load("sales", SALE + "2,2025-01-01,Cama,5\n")
    more = SALE + "1,2025-01-01,Bol,3\n2,2025-01-01,Cama,5\n3,2025-01-01,Bol,3\n"
    shop.load("sales", more, {"added": 2, "unchanged": 2})
    corrected = SALE.replace("Colar", "Collar")
    assert shop.question("sales", corrected).code == "overlap"
    shop.load("sales", corrected, {"added": 1}, constants={"store": "Norte"})


@pytest.mark.parametrize("number", ["1,", ""])
def test_later_lines_of_an_item_move_up_when_one_is_deleted(shop, number):
    header = "id," * bool(number) + "date,sku,total\n"
    totals = range(1, 13) if number else [5] * 12
    lines = [f"{number}2025-01-01,{item}\n" for item in (*(f"A,{n}" for n in totals), "B,9")]
    shop.load("sales", header + "".join(lines))
    delete(shop, "sales", 0, 2)
    shop.load("sales", header + "".join([lines[1], *lines[3:]]), {"unchanged": 11})


def test_held_rows_are_fixed_once(shop):
    run = shop.load("sales", "date,name,total\n2025-01-01,Cama,x\n2025-01-01,Bol,y\n")
    assert reopened(shop, run, CellEdit(2, "total", "1200")).counts.added == 1
    assert (
        reopened(shop, run, CellEdit(2, "total", "1200"), CellEdit(3, "total", "7")).counts.read
        == 1
    )
    with pytest.raises(Refusal, match="fixed and loaded"):
        reopened(shop, run)
    assert shop.table("sales", "total") == ["7.00", "1200.00"]


def test_a_fixed_row_alone_on_a_stored_day_is_a_question(shop):
    header = "date,name,total\n"
    shop.load("sales", header + "2025-01-01,Cama,1000\n")
    run = shop.load("sales", header + "2025-01-01,Cama,x\n2025-01-02,Bol,5\n")
    source, recipe = past_runs.reopen(shop.workspace, run.id, Progress())
    attempt = loading.begin(
        shop.workspace, source, replace(recipe, edits=(CellEdit(2, "total", "1200"),)), Progress()
    )
    assert loading.preview(shop.workspace, attempt, Progress()).question.code == "overlap"


def test_a_fixed_row_is_checked_against_the_rest_of_its_file(shop):
    run = shop.load(
        "products", "sku,name,price,brand\nA,a,1,Sol\nB,b,x,Mar\n", rules=(Unique("brand"),)
    )
    fixed = reopened(shop, run, CellEdit(3, "price", "2"), CellEdit(3, "brand", "Sol"))
    assert codes(fixed) == [(3, "check-failed")]


def test_exported_held_rows_load_with_their_own_text(shop):
    run = shop.load("products", "sku,name,price\nA,a,1\nB,=b,-5\n")
    path = shop.folder / "held.csv"
    past_runs.export_held(shop.workspace, run.id, path, Progress())
    shop.load("products", path.read_bytes().replace(b",-5,", b",5,"), {"added": 1})
    assert shop.sql("SELECT name FROM hd_product WHERE sku = 'B'") == [("=b",)]


@pytest.mark.parametrize("change", ["renamed", "deleted"])
def test_a_code_given_up_is_free_for_another_product(shop, change):
    shop.load("products", COLLARS)
    shop.load("products", KIRA.format(40), {"updated": 1}, supplier="Kira")
    if change == "renamed":
        correct(shop, "products", 0, sku="Z")
    else:
        delete(shop, "products", 0)
    shop.load("products", "sku,name,price\nA,Pecera grande,5\n", {"added": 1})
    shop.load("products", KIRA.format(45), supplier="Kira")
    costs = dict(shop.table("products", "sku", "cost"))
    assert costs == {"A": "", "C": ""} | ({"Z": "45.00"} if change == "renamed" else {})


def test_a_merge_outlasts_its_old_file_and_keeps_both_barcodes(shop):
    shop.load("products", COLLARS)
    shop.merge(["A", "C"])
    assert codes(shop.load("products", COLLARS, {"unchanged": 1, "skipped": 1})) == [(3, "merged")]
    shop.load("products", "barcode,price\n7790001000033,110\n", {"updated": 1})
    assert shop.table("products", "sku", "price", "stock") == [("A", "110.00", "7")]


def test_a_merge_of_products_without_codes_outlasts_its_file(shop):
    file = "name,price,stock\nCollar rojo,100,2\nColar rojo,100,3\n"
    shop.load("products", file)
    shop.merge(shop.keys("products"))
    shop.load("products", file, {"unchanged": 1, "skipped": 1})
