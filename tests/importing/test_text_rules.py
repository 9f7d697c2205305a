import json

import pytest

from huellitas_desktop.importing.rules.text.html_text import HtmlText
from huellitas_desktop.importing.rules.text.proper_names import ProperNames
from huellitas_desktop.shop.catalogue.rules.brand_name import BrandName
from huellitas_desktop.shop.catalogue.rules.first_image import FirstImage
from huellitas_desktop.shop.stock.stock_phrases import StockPhrases
from tests.support.shop import codes, workbook

URL = "https://x.example/~a/1_SX3,0,0_.jpg"
REWRITES = {
    ProperNames: {
        "O'CONNOR": "O'Connor", "mcfadden": "McFadden", "GARCÍA-LÓPEZ": "García-López",
        "maría de los ángeles": "María de los Ángeles", "van Dyke": "van Dyke", "MACHADO": "Machado",
    },
    BrandName: {"Brand: Kira": "Kira", "Visit the Sol Store": "Sol", "Marca: Sol": "Sol", "Brandy": "Brandy"},
    FirstImage: {
        f"{URL}~{URL}2": URL, f"{URL}, {URL}2": URL, f"['{URL}', 'b']": URL, URL: URL,
        "a.jpg|b.jpg": "a.jpg", "a.png, b.png": "a.png", "[]": "",
    },
    StockPhrases: {
        "Only 3 left in stock.": "3", "Quedan 12": "12", "Currently unavailable.  Sorry": "0",
        "SIN STOCK": "0", "In stock.": "", "Usually dispatched in 4 to 5 days.": "", "mucho": "mucho",
    },
    HtmlText: {
        "<p>Uno<br>Dos&nbsp;tres</p>\n<style>p{}</style>": "Uno\nDos tres", "a < b > c": "a < b > c",
        "Talle <S> & más": "Talle <S> & más", "Caf&eacute;": "Café", "<b>Ca</b>ma<!-- x -->": "Cama",
    },
}  # fmt: skip


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [(rule, *pair) for rule, pairs in REWRITES.items() for pair in pairs.items()],
)
def test_rewrites(rule, text, expected):
    assert rule("field").rewrite(text) == expected


@pytest.mark.parametrize(
    ("path", "levels"),
    [
        ("Pet Supplies | Cats | Toys", ("Cats", "Toys")), ("Clothing > Hoodies", ("Clothing", "Hoodies")),
        ("Ropa > Hombre > Buzos", ("Ropa", "Hombre")), ("Inicio › Gatos › Camas", ("Gatos", "Camas")),
        ("Pet Supplies | Cats", ("Cats", "")), ("Frutos / Semillas", ("Frutos / Semillas", "")),
        ("Perros >10 kg", ("Perros >10 kg", "")),
    ],
)  # fmt: skip
def test_category_paths(shop, path, levels):
    shop.load("products", f"sku,name,category\nA,Cama,{path}\n")
    assert shop.table("products", "category", "subcategory") == [levels]


def test_text_is_trimmed_and_tidied(shop):
    names = [" \u200eArne\u0301s\xa0rojo\0 ", "Dos\r\nlíneas", "None", "👨\u200d🔬 19 ℃"]
    shop.load(
        "products", json.dumps([{"sku": f"A{at}", "name": name} for at, name in enumerate(names)])
    )
    assert shop.table("products", "name") == [
        "Arnés rojo",
        "Dos\nlíneas",
        "None",
        "👨\u200d🔬 19 ℃",
    ]


def test_codes_are_text(shop):
    written = [
        "00417",
        "417",
        "12.50",
        "12.0",
        "4E2",
        '"=""0099"""',
        "'0088",
        "7.70123E+12",
        '"7,7E+12"',
    ]
    run = shop.load(
        "products", "sku,name,barcode\n" + "".join(f"{code},Cama,55.0\n" for code in written)
    )
    assert codes(run) == [(9, "lost-digits"), (10, "lost-digits")]
    assert shop.table("products", "sku") == ["00417", "0088", "0099", "12.0", "12.50", "417", "4E2"]
    assert set(shop.table("products", "barcode")) == {"55"}


def test_a_number_cell_keeps_its_digits_unless_the_spreadsheet_lost_them(shop):
    run = shop.load(
        "products", workbook([["sku", "name"], [7701234567897, "a"], [123456789012345000, "b"]])
    )
    assert (shop.table("products", "sku"), codes(run)) == (["7701234567897"], [(3, "lost-digits")])


def test_suspect_text_loads_with_a_notice(shop):
    run = shop.load("products", "sku,name,category\nA,PiÃ±a,Sol\nB,Bol,nan\n", {"added": 2})
    assert codes(run) == [(2, "garbled"), (3, "placeholder")]


@pytest.mark.parametrize(
    ("written", "ids"),
    [
        (("999.0", "1201.0"), ["1201", "999"]),
        (("999", "1,201"), ["1201", "999"]),
        (("1.1", "1.100"), ["1.1", "1.100"]),
    ],
)
def test_ticket_numbers_saved_as_amounts(shop, written, ids):
    shop.load("sales", "id;total\n" + "".join(f"{one};5\n" for one in written))
    assert shop.table("sales", "sale_id") == ids
