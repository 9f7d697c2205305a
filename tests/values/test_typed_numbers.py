import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.importing.rules.amounts.markup import Markup
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import plain_number
from huellitas_desktop.values.typed_numbers import unmistakable

MONEY, QUANTITY = FieldType.MONEY, FieldType.QUANTITY


@pytest.mark.parametrize(
    ("language", "text", "of", "value"),
    [
        ("es", "2.500", MONEY, "2500"),
        ("es", "850.50", MONEY, "850.5"),
        ("es", "1,125", QUANTITY, "1.125"),
        ("es", "1.500,5", QUANTITY, "1500.5"),
        ("en", "2,500", MONEY, "2500"),
        ("en", "1.500", QUANTITY, "1.5"),
    ],
)
def test_what_the_locale_and_the_type_agree_on(speak, language, text, of, value):
    speak(HUELLITAS_LANG=language)
    assert plain_number(unmistakable(text, of)) == value


@pytest.mark.parametrize(
    ("language", "text", "of", "advice"),
    [
        ("es", "1.125", QUANTITY, "1125 o 1,1250"),
        ("es", "9,800", MONEY, "9800 o 9,8"),
        ("en", "USD 45.900", MONEY, "USD 45900 or USD 45.9"),
        ("en", "1,500", QUANTITY, "1500 or 1.5"),
    ],
)
def test_the_rest_is_given_back_with_both_readings(speak, language, text, of, advice):
    speak(HUELLITAS_LANG=language)
    with pytest.raises(Refusal, match=advice):
        unmistakable(text, of)


def test_rules_and_problems_show_numbers_as_they_are_typed(shop, speak):
    speak(HUELLITAS_LANG="es")
    products = KINDS["products"]
    assert "10,5% de impuesto, × 1,125" in str(
        Markup(tax="10.5", factor="1.125").sentence(products)
    )
    shop.load("products", "sku,name,price\nA,Cama,1490\n")
    (jump,) = shop.load("products", "sku,name,price\nA,Cama,15800\n").problems
    assert "de 1.490,00 a 15.800,00" in jump.message(products)


def test_a_value_for_every_row_neither_takes_the_files_mark_nor_gives_it_one(shop):
    run = shop.run("products", "sku,name,price\nA,Cama,850.50\n", constants={"cost": "2.500"})
    assert (run.counts.held, shop.rows("products")) == (1, [])
    asked = shop.question("products", "sku,name,price\nA,Cama,45.900\n", constants={"cost": "2.50"})
    assert "45.900" in str(asked.text)
