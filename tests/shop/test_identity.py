import pytest

from huellitas_desktop.values.names import related
from tests.support.shop import codes

EAN = "7790001000019"


def test_a_product_with_no_code_gets_the_same_one_everywhere(shop):
    other = shop.another()
    assert codes(shop.load("products", "name,price\nPiña seca,1\n")) == [(2, "new-sku")]
    other.load("products", "name,price\nPINA  SECA,2\n")
    assert shop.table("products", "sku") == other.table("products", "sku")


def test_found_by_barcode_before_name(shop):
    shop.load("products", f"sku,name,barcode\nA,Collar rojo,{EAN}\nB,Collar,\n")
    shop.load("products", f"name,barcode,price\nCollar,{EAN},5\n", {"updated": 1})
    assert codes(shop.load("products", f"sku,barcode,price\nZ9,{EAN},6\n")) == [
        (2, "found-by-barcode")
    ]
    assert shop.table("products", "sku", "price") == [("A", "6.00"), ("B", "")]


@pytest.mark.parametrize("barcode", ["0", "0000000000000", "9999999999999", "s/c"])
def test_a_stand_in_barcode_finds_nothing(shop, barcode):
    shop.load("products", f"sku,name,barcode\nA,Collar,{barcode}\n")
    shop.load("products", f"sku,name,barcode\nB,Collar,{barcode}\n", {"added": 1})


def test_a_new_code_that_shares_a_barcode_with_a_listed_one_is_new(shop):
    shop.load("products", f"sku,name,barcode\nA,Collar,{EAN}\n")
    shop.load(
        "products",
        f"sku,name,barcode\nA,Collar,{EAN}\nB,Collar XL,{EAN}\n",
        {"added": 1, "unchanged": 1},
    )


def test_found_by_a_unique_name_variant_and_brand(shop):
    shop.load("products", "sku,name,variant,brand\nA,Cama,S,Sol\nB,Cama,L,Sol\nC,Bol,,Sol\n")
    run = shop.load("products", "name,variant,brand,price\nCAMA,l,,1\nBol,,,2\nBol,,Luna,3\n")
    assert (run.counts.updated, run.counts.added) == (2, 1)
    assert codes(shop.another().load("products", "name,price\nCama,4\n")) == [(2, "new-sku")]
    assert codes(shop.load("products", "name,price\nCama,4\n")) == [(2, "several-products")]


def test_a_list_without_codes_is_safe_to_repeat(shop):
    text = f"name,brand,barcode\nCama,,\nCama,Sol,\nCama,Sol,{EAN}\nCama,Sol,7790001000026\n"
    shop.load("products", text, {"added": 4})
    shop.load("products", text, {"unchanged": 4})


def test_the_description_names_only_a_new_product(shop):
    shop.load("products", "sku,name\nA,Collar\n")
    shop.load("products", "sku,description\nA,De cuero\nB,Cama roja\n")
    assert shop.table("products", "name", "description") == [
        ("Collar", "De cuero"),
        ("Cama roja", "Cama roja"),
    ]


@pytest.mark.parametrize("header", ["name", "description"])
def test_another_suppliers_code(shop, header):
    shop.load("products", "sku,name,price\n100,Collar para perros grande,10\n")
    text = f"sku,{header},price\n100,Semillas para aves grande,99\n"
    assert codes(shop.load("products", text)) == [(2, "unrelated-name")]
    shop.load("products", text, {"updated": 1}, allow_renames=True)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Cama redonda", "CAMA REDONDA XL", True), ("Alimento perro", "ALIM. PERR.", True),
        ("Rascador", "Rascadro", True), ("Heno 500 g", "Alpiste 500 g", False),
    ],
)  # fmt: skip
def test_related_names(one, other, expected):
    assert related(one, other) is expected
