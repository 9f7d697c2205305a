"""A year in an invented shop of two stores, which sells what it has and orders what runs low.

Its suppliers raise their lists every quarter, and a few things are wrong for an owner to find.
"""

import datetime
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from huellitas_desktop.base.resources import vocabulary

DAYS = 365
_LISTS = (DAYS, 274, 183, 92, 12)
"""How many days ago each came. The last is of one supplier, and has not been priced."""
_BY_WEEKDAY = (0.9, 0.9, 1, 1, 1.3, 1.6, 0.3)
_BY_HOUR = {9: 2, 10: 5, 11: 7, 12: 6, 13: 2, 16: 4, 17: 7, 18: 9, 19: 6}
_UNSOLD_DAYS, _LATE_DAYS = 150, 25

Rows = list[dict[str, object]]


class File(NamedTuple):
    kind: str
    rows: Rows
    day: datetime.date | None = None
    supplier: str = ""
    """Whose list it is."""
    links: Mapping[str, str] = {}


@dataclass
class _Shelf:
    per_day: float
    stock: int
    arrives: datetime.date | None = None
    coming: int = 0


@dataclass
class _Product:
    row: dict[str, object]
    costs: list[int]
    """In each list."""
    markup: float
    lead_days: int
    shelves: dict[str, _Shelf] = field(default_factory=dict)
    sells_until: int = 0

    def cost_on(self, days_ago: int) -> int:
        return self.costs[sum(days >= days_ago for days in _LISTS) - 1]

    def price_on(self, days_ago: int) -> int:
        return int(round(self.cost_on(max(days_ago, _LISTS[-2])) * self.markup, -1))

    def line(self, quantity: int, price: int) -> dict[str, object]:
        return {name: self.row[name] for name in ("sku", "name")} | {
            "quantity": quantity,
            "price": price,
        }


def catalogue(seed: int) -> Rows:
    """As it is at first, with nothing wrong in it."""
    return [product.row for product in _catalogue(Random(seed))]


def year(seed: int, today: datetime.date) -> Iterator[File]:
    """Its files, in the order in which they are loaded."""
    random, start = Random(seed), today - datetime.timedelta(DAYS)
    products = _catalogue(random)
    unsold, uncosted = random.sample(products, 3), products[-2:]
    for product in unsold:
        product.sells_until = _UNSOLD_DAYS
    for product in uncosted:
        product.row |= {"cost": "", "barcode": ""}
    yield File("products", [product.row for product in products], start)
    counts = [
        {"sku": one.row["sku"], "store": store, "stock": shelf.stock, "counted_on": start}
        for one in products
        for store, shelf in one.shelves.items()
    ]
    yield File("products", counts, start)
    yield from _lists([one for one in products if one not in uncosted], today)
    yield File("products", _slips(products), today - datetime.timedelta(1))
    orders, sales = Rows(), Rows()
    for days_ago in range(DAYS, 0, -1):
        day = today - datetime.timedelta(days_ago)
        for store in vocabulary("demo")["stores"]:
            for shelf in (product.shelves[store] for product in products):
                if shelf.arrives == day:
                    shelf.stock, shelf.arrives = shelf.stock + shelf.coming, None
            sales += _sell(random, products, store, day, days_ago)
            if day.weekday() == 0:
                orders += _order(random, products, store, day, days_ago)
    late = {"supplier": products[0].row["supplier"], "order_id": "OC-URGENTE", "store": store}
    late |= {"order_date": today - datetime.timedelta(_LATE_DAYS)}
    yield File("orders", [*orders, late | products[0].line(6, products[0].cost_on(_LATE_DAYS))])
    yield File("sales", sales)


def _barcode(number: int) -> str:
    """Among those that start with 2, which are for a shop's own use."""
    digits = f"200{number:09}"
    return digits + str(-sum(int(one) * (3 if at % 2 else 1) for at, one in enumerate(digits)) % 10)


def _catalogue(random: Random) -> list[_Product]:
    words, products = vocabulary("demo"), list[_Product]()
    rises = {
        name: [random.uniform(1.03, 1.09) for _list in _LISTS[1:-1]]
        for name, _days in words["suppliers"]
    }
    for category, name, first_price, per_day, variants in words["lines"]:
        markup = random.uniform(1.35, 1.7)
        for brand in random.sample(words["brands"], 3):
            (supplier, lead_days), level = (
                random.choice(words["suppliers"]),
                random.uniform(0.7, 1.1),
            )
            last = random.uniform(1.1, 1.16) if supplier == words["suppliers"][0][0] else 1
            for size, variant in enumerate(variants):
                costs = [round(first_price * level * 1.7**size / markup)]
                for rise in (*rises[supplier], last):
                    costs.append(round(costs[-1] * rise))
                product = _Product({}, costs, markup, lead_days)
                rate = per_day * random.uniform(0.4, 1.4)
                for store, share in words["stores"].items():
                    product.shelves[store] = _Shelf(rate * share, math.ceil(rate * share * 30) + 2)
                product.row = {
                    "sku": f"D{len(products) + 1:04}",
                    "name": f"{name} {brand}",
                    "variant": variant,
                    "price": product.price_on(DAYS),
                    "cost": costs[0],
                    "min_stock": math.ceil(rate * 3),
                    "category": category,
                    "brand": brand,
                    "barcode": _barcode(len(products) + 1),
                    "supplier": supplier,
                }
                products.append(product)
    return products


def _lists(products: list[_Product], today: datetime.date) -> Iterator[File]:
    suppliers = [name for name, _days in vocabulary("demo")["suppliers"]]
    for days_ago in _LISTS[1:]:
        day, is_last = today - datetime.timedelta(days_ago), days_ago == _LISTS[-1]
        for number, supplier in enumerate(suppliers[:1] if is_last else suppliers, 1):
            own = {
                f"{number}{one.row['sku']}".replace("D", "-"): one
                for one in products
                if one.row["supplier"] == supplier
            }
            listed: Rows = [
                {
                    "sku": code,
                    "name": f"{one.row['name']} {one.row['variant']}".strip().upper(),
                    "cost": one.cost_on(days_ago),
                }
                for code, one in own.items()
            ]
            links = {code: str(one.row["sku"]) for code, one in own.items()}
            yield File("products", listed, day, supplier, links if days_ago == _LISTS[1] else {})
        if not is_last:
            yield File(
                "products",
                [{"sku": one.row["sku"], "price": one.price_on(days_ago)} for one in products],
                day,
            )


def _slips(products: list[_Product]) -> Rows:
    """Typed yesterday: a nought too many, two sizes swapped, and a price below its cost."""
    nought, small, large, cheap = (products[at] for at in (16, 3, 4, 50))
    prices = (
        nought.price_on(0) * 10,
        large.price_on(0),
        small.price_on(0),
        round(cheap.cost_on(0) * 0.9),
    )
    return [
        {"sku": one.row["sku"], "price": price}
        for one, price in zip((nought, small, large, cheap), prices, strict=True)
    ]


def _sell(
    random: Random, products: list[_Product], store: str, day: datetime.date, days_ago: int
) -> Rows:
    payments, lines = vocabulary("demo")["payments"], Rows()
    rates = [one.shelves[store].per_day * (days_ago > one.sells_until) for one in products]
    tickets = round(sum(rates) / 2 * _BY_WEEKDAY[day.weekday()] * random.uniform(0.8, 1.2))
    hours = sorted(random.choices(list(_BY_HOUR), list(_BY_HOUR.values()), k=tickets))
    for number, hour in enumerate(hours, 1):
        ticket = {
            "store": store,
            "sale_id": f"{day:%y%m%d}-{number:02}",
            "date": day,
            "time": f"{hour:02}:{random.randrange(60):02}:00",
            "payment_method": random.choices(list(payments), list(payments.values()))[0],
            "customer_type": random.choice(("Habitual", "Habitual", "Ocasional")),
        }
        for at in sorted(
            set(random.choices(range(len(products)), rates, k=random.choice((1, 1, 2, 3))))
        ):
            shelf = products[at].shelves[store]
            if quantity := min(shelf.stock, random.choice((1, 1, 1, 2))):
                shelf.stock -= quantity
                lines.append(ticket | products[at].line(quantity, products[at].price_on(days_ago)))
    return lines


def _order(
    random: Random, products: list[_Product], store: str, day: datetime.date, days_ago: int
) -> Rows:
    lines = Rows()
    for at, (supplier, lead_days) in enumerate(vocabulary("demo")["suppliers"], 1):
        arrives = day + datetime.timedelta(lead_days + random.randrange(3))
        order = {
            "supplier": supplier,
            "order_id": f"OC-{day:%y%m%d}-{store[0]}{at}",
            "store": store,
        }
        order |= {"order_date": day, "shipment_date": arrives}
        for product in products:
            shelf = product.shelves[store]
            runs_low = shelf.stock <= shelf.per_day * (lead_days + 10)
            if product.row["supplier"] == supplier and runs_low and shelf.arrives is None:
                shelf.arrives, shelf.coming = arrives, math.ceil(shelf.per_day * 30) + 1
                lines.append(order | product.line(shelf.coming, product.cost_on(days_ago)))
    return lines
