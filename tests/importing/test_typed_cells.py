import pytest

from huellitas_desktop.importing.answers import CellEdit
from huellitas_desktop.importing.rules.amounts.markup import Markup
from tests.support.shop import codes

COMMAS = "sku;name;price;cost;stock\nA;Cama;1.000,50;500,25;1\nB;Bol;2,50;1,25;1\n"


@pytest.mark.parametrize(("field", "text"), [("cost", "12.000"), ("stock", "1,500")])
def test_a_typed_number_that_is_unclear_on_this_screen_is_held_whatever_the_files_marks(
    shop, field, text
):
    run = shop.load("products", COMMAS, edits=(CellEdit(2, field, text),))
    assert codes(run) == [(2, "typed-unclear")]


@pytest.mark.parametrize("text", ["12,000", "12000", "12,000.00", "12.000,00"])
def test_a_clear_amount_may_be_typed_in_any_way(shop, text):
    shop.load("products", COMMAS, edits=(CellEdit(2, "cost", text),))
    assert shop.table("products", "cost") == ["12000.00", "1.25"]


def test_a_typed_price_stands_under_a_markup(shop):
    shop.load(
        "products", COMMAS, edits=(CellEdit(2, "price", "9999"),), rules=(Markup(factor="2"),)
    )
    assert shop.table("products", "price") == ["9999.00", "2.50"]
