import datetime
from dataclasses import replace

from huellitas_desktop.importing.answers import Only
from huellitas_desktop.tables.run import Change
from tests.support.shop import codes

TODAY = datetime.date.today().isoformat()


def test_empty_cells_and_absent_columns_leave_stored_values(shop):
    shop.load("products", "sku,name,price,brand,active\nA,Collar,10,Kira,no\n")
    run = shop.load("products", "sku,name,price,category,active\nA,,,Perros,\n", {"updated": 1})
    assert run.changes == [Change("A", "category", "", "Perros", "Collar")]


def test_clearing_is_a_choice(shop):
    shop.load("products", "sku,name,price,stock,brand,category\nA,Collar,10,3,Kira,Perros\n")
    shop.load("products", "sku,name,price,stock,brand\nA,,,,\n", {"updated": 1}, clear_empty=True)
    fields = ("name", "price", "currency", "stock", "counted_on", "brand", "category")
    assert shop.table("products", *fields) == [("Collar", "", "", "", "", "", "Perros")]


def test_only_adding_and_only_updating(shop):
    shop.load("products", "sku,name,price\nA,Collar,1\n")
    text = "sku,name,price\nA,Collar,2\nB,Cama,3\n"
    assert codes(shop.load("products", text, {"updated": 1, "held": 1}, only=Only.UPDATE)) == [
        (3, "not-stored")
    ]
    shop.load("products", text.replace("2", "9"), {"added": 1, "skipped": 1}, only=Only.ADD)
    assert shop.table("products", "price") == ["2.00", "3.00"]


def test_only_a_different_stock_is_a_new_count(shop):
    shop.load(
        "products",
        "sku,name,stock,counted_on\nA,a,5,2025-01-01\nB,b,5,2025-01-01\nC,c,,2025-01-01\n",
    )
    shop.load("products", "sku,stock\nA,5\nB,6\n", {"updated": 1, "unchanged": 1})
    assert shop.table("products", "counted_on") == ["2025-01-01", TODAY, ""]
    shop.load(
        "products", "sku,stock\nA,5\n", {"updated": 1}, constants={"counted_on": "2025-06-01"}
    )


def test_a_total_follows_its_quantity_and_price_but_is_otherwise_kept(shop):
    shop.load("orders", "order_id,sku,quantity,price,total\n1,A,10,5,45\n2,A,10,5,45\n3,A,10,,45\n")
    shop.load("orders", "order_id,sku,quantity,price\n1,A,10,5\n2,A,12,\n3,A,10,5\n")
    assert shop.table("orders", "total") == ["45.00", "60.00", "45.00"]


def test_a_shipment_is_checked_against_the_stored_order_date(shop):
    shop.load("orders", "order_id,order_date,sku,quantity\n1,2025-03-20,A,1\n2,2025-03-20,A,1\n")
    run = shop.load(
        "orders", "order_id,shipment_date,sku,quantity\n1,2025-03-19,A,1\n2,2025-03-20,A,1\n"
    )
    assert codes(run) == [(2, "shipped-before-order")]


def test_an_estimate_yields_to_a_real_price_and_never_replaces_one(shop):
    shop.load(
        "products", "sku,name,price,price_estimated\nA,a,10,false\nB,b,10,true\nC,c,10,true\n"
    )
    shop.load("products", "sku,price,price_estimated\nA,99,true\nB,12,\nC,,\n")
    assert shop.table("products", "price", "price_estimated") == [
        ("10.00", "false"), ("12.00", "false"), ("10.00", "true"),
    ]  # fmt: skip


def test_a_currency_never_changes_by_default(shop):
    shop.load("products", "sku,name,price_usd,cost_usd\nA,a,10,5\nB,b,10,5\nC,c,10,5\n")
    run = shop.load("products", "sku,price,cost\nA,$ 900,\nB,,700\nC,ARS 900,\n")
    assert codes(run) == [(2, "stored-currency"), (3, "stored-currency")]
    assert shop.table("products", "currency", "cost_currency")[2] == ("ARS", "USD")


def test_a_stored_amount_is_never_left_under_a_new_currency(shop):
    shop.load("sales", "id,quantity,price\n1,2,10\n")
    assert codes(shop.load("sales", "id,total,currency\n1,3,USD\n"))[0] == (2, "stored-currency")


def test_the_shops_currency_is_a_setting(shop):
    shop.workspace = replace(
        shop.workspace, settings=replace(shop.workspace.settings, currency="MXN")
    )
    shop.load("products", "sku,name,price\nA,a,$ 5\nB,b,\n")
    assert shop.table("products", "currency") == ["MXN", ""]
