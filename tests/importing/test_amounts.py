import pytest

from huellitas_desktop.importing.answers import CellEdit
from huellitas_desktop.importing.rules.amounts.convert_currency import ConvertCurrency
from huellitas_desktop.importing.rules.amounts.markup import Markup
from huellitas_desktop.importing.rules.rows.checks import InRange, Required
from huellitas_desktop.importing.rules.rows.filter_rows import FilterRange
from huellitas_desktop.importing.rules.text.fill import FillDown
from huellitas_desktop.importing.rules.text.map_values import MergeSpellings
from huellitas_desktop.shop.catalogue.rules.estimate_prices import EstimatePrices
from huellitas_desktop.shop.catalogue.rules.keyword_category import KeywordCategory
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.suppliers.rules.units_per_pack import UnitsPerPack
from huellitas_desktop.values.columns import texts
from tests.support.shop import codes

MEDIAN, BANDS = (EstimatePrices("median"),), (EstimatePrices("bands"),)


@pytest.mark.parametrize(
    ("direction", "price"), [("up", "150.00"), ("nearest", "100.00"), ("down", "100.00")]
)
def test_a_markup_rounds_once_at_the_end(shop, direction, price):
    shop.load(
        "products",
        "sku,name,cost\nA,a,33.33\n",
        rules=(Markup(factor="3.000301", step="50", direction=direction),),
    )
    assert shop.table("products", "price") == [price]


def test_a_markup_never_turns_a_shelf_price_into_dollars(shop):
    shop.load("products", "sku,name,price\nA,a,900\n")
    assert codes(shop.load("products", "sku,cost_usd\nA,5\n", rules=(Markup(),))) == [
        (2, "stored-currency")
    ]
    shop.load(
        "products",
        "sku,cost_usd\nA,5\n",
        rules=(ConvertCurrency(), Markup(factor="2")),
        rates={"USD": "100"},
    )
    assert shop.table("products", "cost", "price", "currency") == [("500.00", "1000.00", "ARS")]


def test_packs_keep_the_lines_total(shop):
    run = shop.load(
        "orders",
        "order_id,sku,quantity,price,Bulto\n1,A,2,10,3\n1,B,1,5,varios\n",
        rules=(UnitsPerPack(source="@Bulto"),),
    )
    assert (shop.table("orders", "quantity", "price", "total"), codes(run)) == (
        [("6", "3.33", "20.00")],
        [(3, "bad-pack")],
    )


def test_a_missing_rate_holds_unattended_and_is_asked_for_in_the_wizard(shop):
    text, rules = "id,total,currency\n1,5,EUR\n2,5,ARS\n", (ConvertCurrency(),)
    assert codes(shop.load("sales", text, rules=rules))[0] == (2, "no-rate")
    assert shop.question("sales", text, attended=True, rules=rules).blank.answer.field == "EUR"


def test_an_unreadable_value_is_not_filtered_away(shop):
    run = shop.load(
        "products",
        "sku,name,price\nA,a,doce\nB,b,1\nC,c,9\n",
        rules=(FilterRange("price", "5", action="keep"),),
    )
    assert codes(run) == [(2, "not-a-number"), (3, "filtered")]


def test_section_titles_can_be_filled_down(shop):
    shop.load(
        "products",
        "category,sku,name\nPERROS,,\n,A1,a\nGATOS,,\n,B2,b\n",
        {"added": 2, "skipped": 2},
        rules=(FillDown("category"),),
    )
    assert shop.table("products", "category") == ["PERROS", "GATOS"]


def test_guesses_and_checks_know_the_stored_row(shop):
    shop.load("products", "sku,name,category,brand\nA,Correa,Mía,Sol\nB,Correa,,Sol\n")
    shop.load(
        "products",
        "sku,stock\nA,1\nB,1\n",
        {"updated": 2},
        rules=(KeywordCategory((("correa", "Paseo"),)), Required("brand")),
    )
    assert shop.table("products", "category") == ["Mía", "Paseo"]


def test_medians_are_of_real_prices_in_one_category_and_currency(shop):
    shop.load("products", "sku,name,category,price,currency\nS,s,Aves,30,USD\n")
    text = "sku,name,category,price,currency\nA,a,aves,10,USD\nB,b,Aves,,\nC,c,Gatos,5,USD\nD,d,Gatos,5,ARS\nE,e,Gatos,,\nF,f,Peces,,\nG,g,Aves,x,\n"
    run = shop.load("products", text, rules=MEDIAN)
    assert codes(run) == [
        (8, "not-a-number"),
        (3, "estimated"),
        (6, "no-estimate"),
        (7, "no-estimate"),
    ]
    assert shop.table("products", "price", "currency", "price_estimated")[1] == (
        "20.00",
        "USD",
        "true",
    )
    shop.load("products", text, {"unchanged": 6, "held": 1}, rules=MEDIAN)


def test_bands_in_both_languages(shop):
    shop.load("products", "sku,name\nA,Camas\nB,Dog food\nC,JUGUETE\nD,Casamiento\n", rules=BANDS)
    assert shop.table("products", "price") == ["67500.00", "25000.00", "8000.00", "12500.00"]
    shop.load("products", "sku,price\nA,50\n")
    shop.load("products", "sku,price\nA,\n", {"unchanged": 1}, rules=BANDS)
    assert shop.table("products", "price_estimated") == ["false", "true", "true", "true"]


def test_price_jumps_are_flagged_and_listed_first(shop):
    shop.load("products", "sku,name,price\nA,a,100\nB,b,100\nC,c,100\n")
    run = shop.load("products", "sku,price\nA,130\nB,1000\nC,10\n", {"updated": 3})
    assert [(change.key, change.is_jump) for change in run.changes] == [
        ("B", True),
        ("C", True),
        ("A", False),
    ]


def test_similar_spellings_are_proposed_but_never_other_figures():
    values = ["Royal Canin"] * 3 + [
        "royal canin",
        "Canin, Royal",
        "Royal Cannin",
        "Eukanuba",
        "Bolsa 15 kg",
        "Bolsa 3 kg",
    ]
    assert {(old, new) for old, new, _count in MergeSpellings.propose(texts(values))} == {
        (old, "Royal Canin") for old in ("royal canin", "Canin, Royal", "Royal Cannin")
    }


@pytest.mark.parametrize(
    "rule",
    [
        InRange("price"),
        InRange("price", lowest="9", highest="1"),
        InRange("price", lowest="1.500"),
        Markup(factor="0"),
        Markup(step="0.001"),
        UnitsPerPack(),
        ConvertCurrency("XYZ"),
    ],
)
def test_options_that_make_no_sense_refuse_the_import(shop, rule):
    assert rule.complaint(KINDS["products"])
    assert shop.refusal("products", "sku,name\nA,a\n", rules=(rule,)).code == "bad-rule"


def test_a_typed_amount_is_still_converted_but_typed_text_stands(shop):
    edits = (
        CellEdit(2, "price", "12,5"),
        CellEdit(2, "brand", "Brand: X"),
        CellEdit(3, "cost", "7"),
    )
    text = "sku,name,price,currency,brand\nA,a,doce,USD,\nB,b,1.099,ARS,\nC,c,3.25,ARS,\n"
    shop.load(
        "products", text, {"added": 3}, edits=edits, rules=(ConvertCurrency(),), rates={"USD": "10"}
    )
    assert shop.table("products", "price", "cost", "brand") == [
        ("125.00", "", "Brand: X"),
        ("1.10", "7.00", ""),
        ("3.25", "", ""),
    ]


def test_a_typed_date_is_no_evidence_and_an_edit_frees_a_shifted_row(shop):
    text = "id,date,total\n1,04/25/2025,5\n2,ayer,5\n3,03/04/2025,12,50\n4,x,1\n"
    answers = {
        "edits": (CellEdit(3, "date", "26/04/2025"), CellEdit(4, "total", "12.50")),
        "left_out": (5,),
    }
    shop.load("sales", text, {"added": 3, "skipped": 1}, **answers)
    assert shop.table("sales", "date", "total") == [
        ("2025-03-04", "12.50"),
        ("2025-04-25", "5.00"),
        ("2025-04-26", "5.00"),
    ]
