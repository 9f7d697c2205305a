"""What the past may, and may not, say: comparisons, costs in time, and goods that are new."""

import datetime

import pytest

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data import dashboard, reporting
from huellitas_desktop.tables.report import Against, Ask

DAY = datetime.date.fromisoformat


@pytest.fixture
def shop(shop_on_both):
    return shop_on_both


def daily(first, days, skus="A"):
    dates = (DAY(first) + datetime.timedelta(at) for at in range(days))
    return "id,date,sku,quantity,price\n" + "".join(
        f"1,{day},{sku},1,1000\n" for day in dates for sku in skus
    )


def test_days_that_were_never_loaded_are_no_rise_and_no_fall(shop):
    shop.load("sales", daily("2025-05-20", 42))
    june = {"since": DAY("2025-06-01"), "against": Against.PREVIOUS}
    assert shop.report("top-products", "before", "change_percent", **june) == [("", "")]
    by_day = shop.report("revenue", "change_percent", **june)
    assert by_day == [("",)] * 19 + [("0",)] * 11
    home = dashboard.trade(shop.workspace, Progress())
    assert ({tile.change for tile in home.tiles}, "sales start on May 20" in home.about) == (
        {None},
        True,
    )
    assert shop.report("top-products", "item", **june | {"since": DAY("2025-07-01")}) == []


def test_cost_changes_span_the_days_asked_for_with_or_without_a_supplier(shop):
    shop.load("products", "sku,name,price\nA,Arena,999\nB,Bozal,999\n", dated="2025-01-01")
    for day, cost in (("2025-01-02", 600), ("2025-02-10", 700), ("2025-03-10", 900)):
        shop.load("products", f"sku,name,cost\nA,Arena,{cost}\n", supplier="Sur", dated=day)
        shop.load("products", f"sku,cost\nB,{cost}\n", dated=day)

    def changes(**days):
        return shop.report("cost-changes", "item", "old", "new", **days)

    assert changes() == [(sku, "700.00", "900.00") for sku in "AB"]
    assert changes(since=DAY("2025-02-01")) == [(sku, "600.00", "900.00") for sku in "AB"]
    assert changes(until=DAY("2025-02-28")) == [(sku, "600.00", "700.00") for sku in "AB"]
    assert changes(since=DAY("2025-03-11")) == []


def test_a_merge_leaves_past_profit_as_it_was(shop):
    shop.load("products", "sku,name,price,cost\nA,Bol,1000,100\nB,Bowl,1000,150\n")
    shop.load("sales", daily("2025-06-01", 2, "AB"))
    shop.merge(["A", "B"])
    assert shop.report("profit", "group", "cost", by="item") == [("A", "500.00")]


def test_a_cost_that_leaps_and_comes_back_was_a_slip(shop):
    for day, cost in (("2025-05-01", 600), ("2025-06-02", 6500), ("2025-06-04", 650)):
        shop.load("products", f"sku,name,price,cost\nA,Arena,1000,{cost}\n", dated=day)
    shop.load("sales", daily("2025-06-01", 4))
    assert shop.report("profit", "cost") == [("2450.00",)]


def test_a_product_that_has_just_arrived_is_not_dead_stock(shop):
    listed = "sku,name,cost,stock\nA,Arena,5,50\nC,Cucha,7,3\n"
    shop.load("products", listed, dated="2025-05-01")
    shop.load("sales", daily("2025-06-01", 4))
    shop.load("products", "sku,name,cost,stock\nN,Novedad,9,30\n")
    report = reporting.build(shop.workspace, "dead-stock", Ask(), Progress())
    assert report.rows["item"].tolist() == ["C"]
    assert report.note.startswith("In all, 21.00 ARS at cost. On hand, and not sold from Jun 1")
