"""The owner's reports, against sums that are worked out here, line by line."""

import datetime
import random
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

import pytest

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data import reporting
from huellitas_desktop.services.data.browsing import listing
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.reporting.periods import earlier
from huellitas_desktop.tables.query import Query
from huellitas_desktop.tables.report import Against, Ask, Period, Span

DAY = datetime.date.fromisoformat
PRODUCTS = {
    "A": ("Perros", "Kira", "Sur", 100),
    "B": ("perros", "Pluma", "Sur", 500),
    "C": ("Gatos", "Kira", "Norte", 90),
    "D": ("", "", "", 50),
    "E": ("Gatos", "Pluma", "Norte", 70),
}
COSTS = {
    "2025-02-01": {"A": 60, "B": 450, "C": 40, "E": 30},
    "2025-04-10": {"A": 75, "B": 520},
    "2025-05-20": {"A": 60},
}


class Sale(NamedTuple):
    store: str
    ticket: int
    day: datetime.date
    hour: int
    sku: str
    units: int
    total: int

    @property
    def cost(self):
        known = [(DAY(day), costs[self.sku]) for day, costs in COSTS.items() if self.sku in costs]
        return (
            self.units * ([c for d, c in known if d <= self.day] or [known[0][1]])[-1]
            if known
            else None
        )

    def group(self, by):
        category, brand, supplier, _price = PRODUCTS.get(self.sku, ("", "", "", 0))
        groups = {
            "category": category,
            "brand": brand,
            "supplier": supplier,
            "item": self.sku,
            "store": self.store,
        }
        return (
            groups
            | {
                "month": f"{self.day:%Y-%m}",
                "weekday": f"{self.day:%A}",
                "hour": f"{self.hour:02}:00",
            }
        )[by].lower()


def invent():
    chance = random.Random(5)
    for ticket in range(250):
        day = DAY("2025-01-05") + datetime.timedelta(chance.randrange(165))
        store, hour = chance.choice(("Centro", "Norte")), chance.randrange(9, 20)
        for sku in chance.sample("ABCDZ" + "E" * (day.month < 3), chance.choice((1, 2, 3))):
            units = chance.choice((1, 1, 2, 3, -1))
            yield Sale(store, ticket, day, hour, sku, units, units * chance.randrange(40, 600))


SOLD = list(invent())


@pytest.fixture
def shop(shop_on_both):
    rows = "".join(
        f"{sku},Cosa {sku},{','.join(map(str, one))},900,2025-01-01\n"
        for sku, one in PRODUCTS.items()
    )
    shop_on_both.load(
        "products",
        "sku,name,category,brand,supplier,price,stock,counted_on\n" + rows,
        dated="2025-01-01",
    )
    for day, costs in COSTS.items():
        shop_on_both.load(
            "products", "sku,cost\n" + "".join(f"{s},{c}\n" for s, c in costs.items()), dated=day
        )
    lines = "".join(
        f"{s.store},{s.ticket},{s.day},{s.hour:02}:30,{s.sku},{s.units},{s.total}\n" for s in SOLD
    )
    shop_on_both.load("sales", "store,sale_id,date,time,sku,quantity,total\n" + lines)
    return shop_on_both


def gathered(sales, by):
    groups = defaultdict(list)
    for one in sales:
        groups[one.group(by)].append(one)
    return groups


def reported(shop, name, *fields, **ask):
    return {
        key.lower(): [Decimal(one or 0) for one in rest]
        for key, *rest in shop.report(name, *fields, **ask)
    }


def average(sales):
    tickets = len({one.ticket for one in sales})
    return tickets, (Decimal(sum(one.total for one in sales)) / tickets).quantize(
        Decimal("0.01"), "ROUND_HALF_UP"
    )


def test_profit_sales_and_tickets_however_they_are_gathered(shop):
    for by in ("item", "category", "brand", "supplier", "store", "month"):
        assert reported(shop, "profit", "group", "revenue", "no_cost", "profit", by=by) == {
            key: [
                sum(one.total for one in sales),
                sum(one.total for one in sales if one.cost is None),
                sum(one.total - one.cost for one in sales if one.cost is not None),
            ]
            for key, sales in gathered(SOLD, by).items()
        }, by
    for by in ("category", "brand", "supplier", "store", "weekday", "hour"):
        assert reported(shop, "sales", "group", "quantity", "tickets", "average_ticket", by=by) == {
            key: [sum(one.units for one in sales), *average(sales)]
            for key, sales in gathered(SOLD, by).items()
        }, by
        report = reporting.build(shop.workspace, "sales", Ask(by=by), Progress())
        for at in range(len(report.rows)):
            behind = Query(filters=report.behind(record := report.record(at)).filters)
            found = listing(shop.workspace, KINDS["sales"], behind, Progress())
            assert len(found.keys) == len(gathered(SOLD, by)[record["group"].lower()]), by
    assert reported(shop, "tickets", "date", "tickets", "average_ticket", period=Period.MONTH) == {
        f"{month}-01": list(average(sales)) for month, sales in gathered(SOLD, "month").items()
    }


def test_filters_and_comparisons(shop):
    def total(first, last, sku):
        return sum(
            s.total
            for s in SOLD
            if DAY(first) <= s.day <= DAY(last) and (s.store, s.sku) == ("Norte", sku)
        )

    ask = {"store": "NORTE", "category": "gatos", "against": Against.PREVIOUS}
    march = reported(
        shop,
        "top-products",
        "item",
        "total",
        "before",
        since=DAY("2025-03-01"),
        until=DAY("2025-03-31"),
        **ask,
    )
    assert march == {
        s.lower(): [total("2025-03-01", "2025-03-31", s), total("2025-02-01", "2025-02-28", s)]
        for s in "CE"
    }
    latest = max(one.day for one in SOLD)
    june = reported(
        shop,
        "revenue",
        "date",
        "total",
        "before",
        span=Span.THIS_MONTH,
        today=DAY("2025-06-28"),
        period=Period.MONTH,
        **ask,
    )
    assert june == {
        "2025-06-01": [
            total("2025-06-01", "2025-06-30", "C"),
            total("2025-05-01", f"2025-05-{latest.day}", "C"),
        ]
    }


def test_a_period_that_is_not_over_is_marked(shop):
    chart = reporting.build(
        shop.workspace, "revenue", Ask(period=None, until=DAY("2025-03-06")), Progress()
    ).chart
    assert {
        at: mark.unfinished for at, mark in enumerate(chart.marks) if mark.unfinished and at
    } == {len(chart.marks) - 1: "4 of 7 days"}


def test_margins_stock_value_and_dead_stock(shop):
    costs = {sku: cost for day in COSTS.values() for sku, cost in day.items()}
    on_hand = {sku: 900 - sum(one.units for one in SOLD if one.sku == sku) for sku in PRODUCTS}
    margins = sorted(
        (round(100 - Decimal(100 * cost) / PRODUCTS[sku][3], 1), sku) for sku, cost in costs.items()
    )
    assert [
        (Decimal(m), sku) for m, sku in shop.report("margins", "margin_percent", "item")
    ] == margins
    assert reported(shop, "stock-value", "item", "on_hand", "value") == {
        s.lower(): [n, n * costs.get(s, 0)] for s, n in on_hand.items()
    }
    last = max(one.day for one in SOLD if one.sku == "E" and one.units > 0)
    assert shop.report("dead-stock", "item", "last_sold") == [("E", str(last))]
    assert shop.report("stock-value", "item", brand="kira") == [("A",), ("C",)]
    assert shop.report("to-reprice", "item", "old", "likely_price") == [("B", "450.00", "578.00")]


def test_a_cost_that_was_a_slip_costs_no_sale(shop_on_both):
    shop = shop_on_both
    shop.load("products", "sku,name,price,cost\nA,Collar,100,600\n", dated="2025-01-01")
    shop.load(
        "sales",
        "id,date,sku,quantity,price,currency\n1,2025-02-01,A,1,100,ARS\n2,2025-02-01,A,1,9,USD\n",
    )
    shop.correct("products", "A", cost="60")
    assert shop.report("profit", "currency", "profit", "no_cost") == [
        ("ARS", "40.00", "0.00"),
        ("USD", "", "9.00"),
    ]


@pytest.mark.parametrize(
    ("days", "against", "before"),
    [
        (("2025-03-01", "2025-03-31"), "previous", ("2025-02-01", "2025-02-28")),
        (("2025-03-01", "2025-03-30"), "previous", ("2025-02-01", "2025-02-28")),
        (("2025-04-01", "2025-06-30"), "previous", ("2025-01-01", "2025-03-31")),
        (("2025-03-10", "2025-03-16"), "previous", ("2025-03-03", "2025-03-09")),
        (("2025-02-01", "2025-02-28"), "year", ("2024-02-01", "2024-02-29")),
    ],
)
def test_the_days_that_are_compared(days, against, before):
    ask = earlier(Ask(since=DAY(days[0]), until=DAY(days[1]), against=Against(against))).ask
    assert (str(ask.since), str(ask.until)) == before
