"""Orders, deliveries, counts and loose goods, as the counter's jobs store them."""

import datetime
from dataclasses import replace
from decimal import Decimal
from functools import partial

import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.answers import Answers, Overlap
from huellitas_desktop.services.counter.card import card
from huellitas_desktop.services.counter.orders import order_form
from huellitas_desktop.shop import settings
from huellitas_desktop.shop.editing import codes, purchases, stock
from huellitas_desktop.shop.editing.purchases import Delivery
from huellitas_desktop.shop.editing.scanned import Line
from huellitas_desktop.shop.purchasing.note_files import AgainstOrders
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.values.field_type import UNIT
from tests.support.counter import BOX, ORDER, STRANGE, on_order, stock_up

TODAY = datetime.date.today()
NOTE = "supplier,order_id,delivery_note,shipment_date,sku,name,quantity,price\n"


@pytest.fixture
def stocked(shop):
    return stock_up(shop)


def receive(shop, note="", closes=False, **units):
    orders = tuple(one.key for one in shop.shelves().orders)
    delivery = Delivery("kira", note, orders, closes=closes)
    return shop.edit(partial(purchases.receive, delivery, shop.lines(**units)))


def id_of(shop, sku):
    return shop.lines(**{sku: 1})[0].product_id


def days_on(monkeypatch, days):
    now = settings.ShopSettings.now.fget
    later = property(lambda self: now(self) + datetime.timedelta(days))
    monkeypatch.setattr(settings.ShopSettings, "now", later)


def test_what_is_short_stays_on_order_until_it_comes_or_is_closed(shop_on_both):
    shop = stock_up(shop_on_both)
    shop.load("orders", ORDER)
    before = shop.tables()
    first = receive(shop, "R-1", A=36, B=3, P=1)
    assert (on_order(shop), [shop.on_hand()[one] for one in "ABP"]) == ({"A": "12"}, [39, 7, 6])
    second = receive(shop, closes=True, A=2)
    assert (on_order(shop), shop.on_hand()["A"], shop.shelves().orders) == ({}, 41, [])
    assert second.source == "Delivery HR-0001 · Kira"
    shop.undo(second)
    assert on_order(shop) == {"A": "12"}
    closing = shop.edit(partial(purchases.close_order, shop.shelves().orders[0].key))
    assert on_order(shop) == {}
    for run in (closing, first):
        shop.undo(run)
    assert shop.tables() == before


def test_a_delivery_fills_the_oldest_order_first(stocked):
    stocked.load("orders", ORDER)
    stocked.edit(partial(purchases.place_order, "Kira", "", stocked.lines(A=12)))
    receive(stocked, "R-1", A=50, P=1)
    notes = stocked.table("orders", "delivery_note", "order_id", "sku", "quantity")
    assert sorted(one[1:] for one in notes if one[0]) == [
        ("", "P", "1"),
        ("77", "K-1", "48"),
        ("HP-0001", "K-1", "2"),
    ]
    assert on_order(stocked) == {"A": "10", "B": "2"}


@pytest.mark.parametrize("late", [-2, 0, 3])
def test_an_order_with_an_expected_day_is_counted_by_its_notes_alone(stocked, monkeypatch, late):
    expected = TODAY + datetime.timedelta(5)
    stocked.load(
        "orders", f"supplier,order_id,shipment_date,sku,quantity\nKira,9,{expected},K-1,48\n"
    )
    days_on(monkeypatch, 5 + late)
    receive(stocked, "R-1", A=36)
    days_on(monkeypatch, 10)
    assert (stocked.on_hand()["A"], on_order(stocked)) == (39, {"A": "12"})


def test_a_closed_order_survives_a_correction_but_not_a_new_line(stocked):
    stocked.load("orders", ORDER)
    stocked.edit(partial(purchases.close_order, stocked.shelves().orders[0].key))
    stocked.correct("orders", stocked.keys("orders")[0], price="8100")
    assert on_order(stocked) == {}
    stocked.load("orders", "supplier,order_id,sku,quantity\nKira,77,K-3,4\n")
    assert on_order(stocked) == {"C": "4"}


def test_a_note_is_never_received_twice(stocked):
    stocked.load("orders", ORDER)
    receive(stocked, "R-1", A=36)
    with pytest.raises(Refusal, match="stored already"):
        receive(stocked, " R-1", A=36)
    file = NOTE + f"Kira,,R-1,{TODAY},K-1,COLLAR ROJO,35,8000\n"
    same = stocked.question("orders", file).choices[0]
    assert same.arguments == ["--overlap", "replace", "--set", "order_id=77"]
    stocked.load("orders", file, overlap=Overlap.REPLACE, constants={"order_id": "77"})
    assert (stocked.on_hand()["A"], on_order(stocked)["A"]) == (38, "13")


def test_a_notes_file_is_compared_with_its_order(stocked):
    stocked.load("orders", ORDER)
    lines = (
        "K-1,COLLAR ROJO,36,8500",
        "K-2,RC MINI AD 7.5KG,3,40000",
        "K-3,RC MINI AD 3KG,4,18000",
    )
    file = NOTE + "".join(f"Kira,77,R-1,2025-02-05,{one}\n" for one in lines)
    for _again in range(2):
        found = stocked.attempt("orders", file).plan.batch.fact(AgainstOrders).standings
        assert [[one.name for one in each.remarks] for each in found] == [
            ["SHORT", "DEARER"],
            ["OVER"],
            ["NOT_ORDERED"],
        ]
        run = stocked.load("orders", file)
    assert "Against order 77 · Short: 1 · Over: 1 · Not ordered: 1 · Dearer than agreed: 1" in map(
        str, run.notes
    )
    assert on_order(stocked) == {"A": "12"}
    closing = stocked.load("orders", file, close_order=True)
    assert on_order(stocked) == {}
    stocked.undo(closing)
    assert on_order(stocked) == {"A": "12"}


def test_a_note_that_names_no_order_points_to_the_open_one(stocked):
    stocked.load("orders", ORDER)
    plan = stocked.attempt("orders", NOTE + "Kira,,R-1,2025-02-05,K-1,COLLAR ROJO,36,\n").plan
    assert plan.batch.fact(AgainstOrders).unnamed == ["77"]


def test_an_order_is_in_their_codes_packs_and_costs(stocked):
    stocked.edit(partial(purchases.place_order, "KIRA", "", stocked.lines(A=24, C=3, P=2, B=0)))
    message = order_form(stocked.workspace, "Kira", "HP-0001", Progress()).as_message()
    assert message.splitlines()[4:] == [
        "- 2 × 12 (24 units) · K-1 · COLLAR ROJO · 8,000.00 ARS each",
        "- 2 · P · Pro Plan Gato 1kg",
        "- 3 · K-3 · RC MINI AD 3KG · 18,000.00 ARS each",
        "",
        "Total of the lines with a cost: 246,000.00 ARS",
    ]
    assert (on_order(stocked), stocked.report("reorder", "item")) == (
        {"A": "24", "C": "3", "P": "2"},
        [],
    )


def test_an_unknown_code_is_never_stored(stocked):
    with pytest.raises(Refusal, match=STRANGE):
        stocked.edit(partial(purchases.receive, Delivery("Kira"), [Line(None, UNIT, STRANGE)]))


def test_codes_are_learnt_and_unlearnt(shop_on_both):
    shop = stock_up(shop_on_both)

    def meaning(code, supplier=""):
        return [
            (one.product.sku, one.units // UNIT) for one in shop.shelves().coded(code, supplier)
        ]

    before = shop.tables()
    taught = [
        (BOX, "A", 12, "Kira"),
        (STRANGE, "C", 1, "Kira"),
        ("77900012", "A", 1, "Kira"),
        ("k-9", "P", 1, "Kira"),
    ]
    runs = [
        shop.edit(partial(codes.link_code, code, id_of(shop, sku), units * UNIT, whose))
        for code, sku, units, whose in taught
    ]
    assert [meaning(one[0]) for one in taught] == [[("A", 12)], [("C", 1)], [("A", 1)], [("P", 1)]]
    assert (
        meaning("K-9", "Kira"),
        meaning("K-9", "Otro"),
        shop.table("products", "barcode")[2],
    ) == ([("P", 1)], [], STRANGE)
    with pytest.raises(Refusal, match="Collar rojo"):
        shop.edit(partial(codes.link_code, BOX, id_of(shop, "B"), UNIT, ""))
    for run in reversed(runs):
        shop.undo(run)
    assert shop.tables() == before


def test_a_new_product_takes_its_offer_and_no_code_of_anothers(stocked):
    values = {"name": " Cama ", "cost": 500_00, "supplier": "KIRA"}
    stocked.edit(partial(codes.add_product, values, "K-8"))
    (found,) = stocked.shelves().coded("K-8", "Kira")
    assert stocked.shelves().theirs("Kira", found.product.product_id)[::3] == ("K-8", 500_00)
    assert (found.product.name, found.product.supplier) == ("Cama", "Kira")
    with pytest.raises(Refusal, match="Collar rojo"):
        stocked.edit(partial(codes.add_product, {"name": "Otro", "sku": "a"}, ""))


def test_what_is_sold_loose_comes_out_of_its_bag(shop_on_both):
    shop = stock_up(shop_on_both)
    sales = "".join(f"{n},2025-02-01,L,0.5,4500\n" for n in range(15))
    shop.load("sales", "sale_id,date,sku,quantity,total\n" + sales + "99,2025-02-02,B,1,60000\n")
    run = shop.edit(partial(stock.sell_loose, id_of(shop, "L"), id_of(shop, "B"), 7_500_000))
    assert [shop.on_hand()[one] for one in "BL"] == [2, 15]
    moves = card(shop.workspace, id_of(shop, "L"), Progress()).movements
    assert (moves["balance"] / UNIT).tolist() == [15, 22.5, 30]
    assert ("L",) not in shop.report("reorder", "item")
    with pytest.raises(Refusal, match="Count the closed ones"):
        shop.count(L=3)
    counted = shop.count(B=1, L=3)
    assert [shop.on_hand()[one] for one in "BL"] == [Decimal("1.4"), Decimal("10.5")]
    again = shop.count(B=1)
    assert [shop.on_hand()[one] for one in "BL"] == [1, Decimal("7.5")]
    alone = shop.load("products", "sku,stock\nL,2\n")
    assert [one.code for one in alone.problems] == ["loose-alone"]
    shop.undo(run, [one.id for one in (counted, again, alone)])
    with pytest.raises(Refusal, match="not itself"):
        shop.edit(partial(stock.sell_loose, id_of(shop, "L"), id_of(shop, "L"), UNIT))


def test_a_count_is_as_at_its_scans(stocked):
    yesterday = datetime.datetime.now().astimezone() - datetime.timedelta(1)
    lines = [
        one._replace(at=yesterday.isoformat(), on_hand=n * UNIT)
        for one, n in zip(stocked.lines(A=8, B=9), (3, 4), strict=True)
    ]
    stocked.load("sales", f"sale_id,date,sku,quantity,total\n1,{TODAY},A,2,100\n")
    stocked.count(B=5)
    run = stocked.edit(partial(stock.count, lines, "", Answers()))
    assert [stocked.on_hand()[one] for one in "AB"] == [6, 5]
    assert [one.code for one in run.problems] == ["newer-count", "moved-since-scan"]


def test_the_first_count_of_a_store_asks_whose_the_stock_was(stocked):
    with pytest.raises(Asked, match="Whose is it"):
        stocked.count("Norte", A=2)
    stocked.count("Norte", replace(Answers(), stock_of="Centro"), A=2)
    stocked.move({"Centro": -1, "Norte": 1}, A=1)
    assert [stocked.on_hand(store=one)["A"] for one in ("Centro", "Norte")] == [2, 3]
    moves = card(stocked.workspace, id_of(stocked, "A"), Progress()).movements
    assert {one: n // UNIT for one, n in moves[["store", "balance"]][::-1].to_numpy()} == {
        "Centro": 2,
        "Norte": 3,
    }


def test_a_note_is_known_again_without_its_very_number(stocked):
    receive(stocked, "R-0001-88", B=1)
    with pytest.raises(Refusal, match="stored already"):
        receive(stocked, "r 0001 88", B=1)
    receive(stocked, A=36)
    file = NOTE + f"Kira,,R-5,{TODAY},K-1,COLLAR ROJO,36,\n"
    assert stocked.question("orders", file).code == "same-delivery"
    stocked.load("orders", file, {"added": 1, "removed": 1}, overlap=Overlap.REPLACE)
    assert [one.code for one in receive(stocked, A=36).problems] == ["received-that-day"]


def test_closing_the_rest_spares_an_order_of_which_nothing_came(stocked):
    stocked.load("orders", ORDER + "Kira,78,2025-02-09,K-3,RC MINI AD 3KG,4,18000\n")
    receive(stocked, closes=True, A=36)
    assert on_order(stocked) == {"C": "4"}
