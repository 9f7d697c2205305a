import pytest

from huellitas_desktop.importing.rules.amounts.markup import Markup
from huellitas_desktop.shop.suppliers.packs import size_in
from huellitas_desktop.shop.suppliers.rules.units_per_pack import UnitsPerPack
from tests.support.shop import codes

EAN = "7790001000019"
HEADER = "codigo;ean;descripcion;marca;precio;stock\n"
FIELDS = ("sku", "name", "price", "cost", "stock", "brand", "supplier")


@pytest.fixture
def shop(shop_on_both):
    shop_on_both.load(
        "products",
        f"sku,name,price,stock,barcode\n100,Collar rojo,14000,3,{EAN}\nB,Cama redonda,9,1,\n",
    )
    return shop_on_both


def test_a_list_sets_the_cost_and_its_code_is_remembered_for_that_supplier_alone(shop):
    shop.load(
        "products", f"{HEADER}55;{EAN};COLLAR RJ;Suya;10000;500\n", {"updated": 1}, supplier="Kira"
    )
    later = f"{HEADER}55;;COLLAR RJ;;11000;500\n"
    shop.load("products", later, {"skipped": 1}, supplier="Sol")
    shop.load("products", later, {"updated": 1}, supplier="KIRA", clear_empty=True)
    assert shop.table("products", *FIELDS)[0] == (
        "100",
        "Collar rojo",
        "14000.00",
        "11000.00",
        "3",
        "",
        "Kira",
    )
    assert codes(shop.load("products", f"{HEADER}55;;SEMILLAS;;5;1\n", supplier="Kira")) == [
        (2, "code-reused")
    ]


def test_their_code_is_not_our_sku_unless_the_names_agree(shop):
    assert codes(shop.load("products", f"{HEADER}100;;Collar azul;;5;1\n", supplier="Sol")) == [
        (2, "not-carried")
    ]
    shop.load(
        "products",
        f"{HEADER}100;;COLLAR ROJO X1;;5;1\n7;;CAMA REDONDA;;6;1\n",
        {"updated": 2},
        supplier="Sol",
    )


def test_new_items_are_added_only_when_picked_and_only_once(shop):
    text = f"{HEADER}100;;Bozal;Suya;50;7\n9;;Heno;;5;1\n"
    shop.load("products", text, {"added": 1, "skipped": 1}, supplier="Kira", picked=("100",))
    assert shop.table("products", *FIELDS)[2][1:] == ("Bozal", "", "50.00", "", "Suya", "Kira")
    shop.load("products", text, {"unchanged": 1, "skipped": 1}, supplier="Kira")
    shop.load("products", text, {"unchanged": 1, "added": 1}, supplier="Kira", add_new=True)


def test_only_a_markup_sets_the_shelf_price(shop):
    shop.load(
        "products",
        f"{HEADER}55;{EAN};x;;10000;\n",
        supplier="Kira",
        rules=(Markup(tax="21", factor="1.4", step="50"),),
    )
    assert shop.table("products", "price", "cost")[0] == ("16950.00", "10000.00")


def test_a_mapped_price_and_its_currency_are_the_costs(shop):
    shop.load(
        "products",
        f"ean;Neto lista;moneda\n{EAN};12;USD\n",
        supplier="Kira",
        columns={"price": "Neto lista"},
    )
    assert shop.table("products", "price", "currency", "cost", "cost_currency")[0] == (
        "14000.00",
        "ARS",
        "12.00",
        "USD",
    )


@pytest.mark.parametrize(
    ("text", "alias", "supplier"),
    [(f"{HEADER}8;;CUCHA;;5;\n", "8", "Kira"), ("producto;costo\nCúcha;5\n", "cucha", None)],
)
def test_a_link_is_made_by_hand_once(shop, text, alias, supplier):
    assert codes(shop.load("products", text, supplier=supplier, links={alias: "nope"})) == [
        (2, "unknown-link")
    ]
    shop.load("products", text, {"updated": 1}, supplier=supplier, links={alias: "B"})
    shop.load("products", text.replace("5", "6"), {"updated": 1}, supplier=supplier)
    assert shop.table("products", "name", "cost")[1] == ("Cama redonda", "6.00")


def test_a_supplier_on_other_kinds(shop):
    shop.load(None, "pedido;codigo;cantidad\n1;55;2\n", supplier="Kira")
    assert shop.table("orders", "supplier", "sku") == [("Kira", "55")]
    assert "have no supplier" in shop.run("sales", "id,total\n1,5\n", supplier="Kira").message


def test_a_pack_size_follows_the_suppliers_linked_code(shop):
    shop.load("products", "sku,name\nA,Collar rojo\n")
    shop.load("products", "codigo,descripcion,precio\n55,Collar rojo,9\n", supplier="Kira")
    note = "delivery_note,shipment_date,sku,quantity,price\nR1,2025-01-01,55,2,1200\n"
    shop.load("orders", note, supplier="Kira", rules=(UnitsPerPack(items=(("A", "12"),)),))
    assert shop.table("orders", "quantity", "price") == [("24", "100.00")]


@pytest.mark.parametrize(
    ("text", "units"), [("20 Paquetes", "20"), ("6 rollos", "6"), ("10 resmas", "10"), ("5 kg", "")]
)
def test_a_pack_may_name_what_it_holds(text, units):
    assert size_in(text) == units
