"""Prices to check."""

import hashlib
from decimal import Decimal
from functools import partial

import pytest

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data import reporting
from huellitas_desktop.services.imports.previews import preview_of
from huellitas_desktop.shop.editing import many
from huellitas_desktop.shop.pricing.markups import Rise
from huellitas_desktop.tables.report import Ask
from tests.support.slips import as_file, planted


def found(shop):
    return {item: Decimal(price) for item, price in shop.report("outliers", "item", "likely_price")}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("has_a_past", [False, True])
def test_planted_slips_are_found_alike_by_the_wizard_and_the_report(shop, seed, has_a_past):
    right, typed, truth = planted(seed)
    if has_a_past:
        shop.load("products", as_file(right))
        assert found(shop) == {}
    preview = preview_of(shop.workspace, shop.attempt("products", as_file(typed)), Progress())
    shop.load("products", as_file(typed))
    listed = found(shop)
    assert preview.to_check["item"].tolist() == list(listed)
    assert (len(listed.keys() & truth) >= 18, len(listed.keys() - truth) <= 5) == (True, True)
    assert sum(listed.get(sku) == price for sku, price in truth.items()) >= 14


def test_with_no_costs_the_past_speaks_and_a_correction_ends_it(shop):
    shop.load("products", "sku,name,price\nA,Pecera,900\nB,Filtro,400\n")
    shop.load("products", "sku,price\nA,9500\n")
    assert shop.report("outliers", "item", "likely_price", "reason") == [
        ("A", "950.00", "11 times what it was before.")
    ]
    shop.correct("products", "A", price="950")
    assert found(shop) == {}


def test_a_first_price_that_was_corrected_is_not_held_against_the_right_one(shop):
    rows = "".join(
        f"{sku},{name},Peces,{price}\n"
        for sku, name, price in (("A", "Pecera", 90000), ("B", "Filtro", 400), ("C", "Red", 700))
    )
    shop.load("products", "sku,name,category,price\n" + rows)
    shop.correct("products", "A", price="900")
    assert found(shop) == {}


def test_the_size_that_is_out_of_step_is_the_one_blamed(shop):
    sizes = (("500 g", 900), ("1 kg", 1700), ("3kg", 460), ("7,5 kg", 10500))
    shop.load(
        "products",
        "sku,name,price\n"
        + "".join(f'S{n},"Alimento x {size}",{price}\n' for n, (size, price) in enumerate(sizes)),
    )
    assert found(shop) == {"S2": 4600}


def test_ordinary_cheap_things_among_dear_ones_are_left_alone(shop):
    food = "".join(
        f"F{n},Alimento marca{'x' * n},Perros,{30000 + 900 * n},{20000 + 600 * n}\n"
        for n in range(12)
    )
    bones = "".join(f"H{n},Hueso tipo{'x' * n},Perros,{1500 + 100 * n},\n" for n in range(3))
    shop.load(
        "products", "sku,name,category,price,cost\n" + food + bones + "P,Pelota,Perros,1200,700\n"
    )
    assert found(shop) == {}


def test_it_is_fine_survives_a_general_rise_but_not_a_new_slip(shop_on_both):
    shop, (_right, typed, truth) = shop_on_both, planted(1)
    shop.load("products", as_file(typed))
    for mark in reporting.build(shop.workspace, "outliers", Ask(), Progress()).rows["outlier"]:
        reporting.mark_as_fine(shop.workspace, "products", [mark], True, Progress())
    shop.edit(partial(many.reprice, shop.keys("products"), Rise("30"), "price", None))
    assert found(shop) == {}
    shop.load(
        "products", as_file([row | {"cost": round(row["cost"] * 1.3)} for row in typed], ["price"])
    )
    assert found(shop) == {}
    sku = next(iter(truth))
    shop.correct("products", sku, price="3")
    assert list(found(shop)) == [sku]


def test_a_mark_of_the_first_release_still_holds(shop):
    shop.load(
        "products",
        "sku,name,category,price\n"
        + "".join(f"P{p},Cama,Camas,{p}\n" for p in (50, 51, 52, 53, 9000)),
    )
    assert list(found(shop)) == ["P9000"]
    mark = hashlib.sha256("\x1f".join(("P9000", "", "Camas", "ARS", "900000")).encode()).hexdigest()
    reporting.mark_as_fine(shop.workspace, "products", [mark], True, Progress())
    assert found(shop) == {}


def test_dear_goods_that_come_in_a_row_vouch_for_each_other(shop):
    usual = [(f"Vino {name}", 9000 + 500 * at) for at, name in enumerate("ABCDEFGHIJKL")]
    dear = [("Vino M", 76000), ("Vino N", 90000), ("Vino O", 120000), ("Vino P", 150)]
    rows = "".join(f"{name[-1]},{name},Vinos,{price}\n" for name, price in usual + dear)
    shop.load("products", "sku,name,category,price\n" + rows)
    assert found(shop) == {"P": 15000}
