"""A year in an invented shop, which sells only what it has and orders what runs low."""

import datetime
import math
from dataclasses import dataclass
from random import Random

from huellitas_desktop.base.resources import vocabulary

DAYS = 365
_MONTHLY_RISE, _MARGIN = 1.02, 1.45
_BY_WEEKDAY = (0.9, 0.9, 1, 1, 1.3, 1.6, 0.3)

Rows = list[dict[str, object]]


@dataclass
class _Product:
    row: dict[str, object]
    price: float
    per_day: float
    supplier: str
    lead_days: int
    stock: int = 0
    arrives: datetime.date | None = None
    coming: int = 0

    def price_on(self, days_ago: int) -> int:
        return int(round(self.price / _MONTHLY_RISE ** (days_ago // 30), -1))


def year(seed: int, today: datetime.date) -> dict[str, Rows]:
    """By kind."""
    random, start = Random(seed), today - datetime.timedelta(DAYS)
    products = _catalogue(random, start)
    orders: Rows = []
    sales: Rows = []
    for days_ago in range(DAYS, 0, -1):
        day = today - datetime.timedelta(days_ago)
        for product in products:
            if product.arrives == day:
                product.stock, product.arrives = product.stock + product.coming, None
        sales += _sell(random, products, day, days_ago)
        if day.weekday() == 0:
            orders += _order(random, products, day, days_ago)
    return {"products": [product.row for product in products], "orders": orders, "sales": sales}


def _catalogue(random: Random, start: datetime.date) -> list[_Product]:
    words, products = vocabulary("demo"), list[_Product]()
    for category, name, first_price, per_day, variants in words["lines"]:
        for brand in random.sample(words["brands"], 3):
            (supplier, lead_days), level = (
                random.choice(words["suppliers"]),
                random.uniform(0.8, 1.3),
            )
            for size, variant in enumerate(variants):
                price, rate = first_price * level * 1.7**size, per_day * random.uniform(0.4, 1.4)
                product = _Product({}, price, rate, supplier, lead_days, math.ceil(rate * 30) + 2)
                product.row = {
                    "sku": f"D{len(products) + 1:04}",
                    "name": f"{name} {brand}",
                    "variant": variant,
                    "price": product.price_on(0),
                    "cost": round(price / _MARGIN),
                    "stock": product.stock,
                    "counted_on": start,
                    "min_stock": math.ceil(rate * 5),
                    "category": category,
                    "brand": brand,
                    "supplier": supplier,
                }
                products.append(product)
    return products


def _sell(random: Random, products: list[_Product], day: datetime.date, days_ago: int) -> Rows:
    payments, lines = vocabulary("demo")["payments"], Rows()
    rates = [product.per_day for product in products]
    tickets = round(sum(rates) / 2 * _BY_WEEKDAY[day.weekday()] * random.uniform(0.8, 1.2))
    for number in range(1, tickets + 1):
        ticket = {
            "sale_id": f"{day:%y%m%d}-{number:02}",
            "date": day,
            "payment_method": random.choices(list(payments), list(payments.values()))[0],
            "customer_type": random.choice(("Habitual", "Habitual", "Ocasional")),
        }
        for at in sorted(
            set(random.choices(range(len(products)), rates, k=random.choice((1, 1, 2, 3))))
        ):
            product = products[at]
            if quantity := min(product.stock, random.choice((1, 1, 1, 2))):
                product.stock -= quantity
                lines.append(ticket | _line(product, quantity, product.price_on(days_ago)))
    return lines


def _order(random: Random, products: list[_Product], day: datetime.date, days_ago: int) -> Rows:
    lines = Rows()
    for at, (supplier, lead_days) in enumerate(vocabulary("demo")["suppliers"], 1):
        arrives = day + datetime.timedelta(lead_days + random.randrange(3))
        order = {
            "supplier": supplier,
            "order_id": f"OC-{day:%y%m%d}-{at}",
            "order_date": day,
            "shipment_date": arrives,
        }
        for product in products:
            runs_low = product.stock <= product.per_day * (lead_days + 10)
            if product.supplier == supplier and runs_low and product.arrives is None:
                product.arrives, product.coming = arrives, math.ceil(product.per_day * 30) + 1
                cost = round(product.price_on(days_ago) / _MARGIN)
                lines.append(order | _line(product, product.coming, cost))
    return lines


def _line(product: _Product, quantity: int, price: int) -> dict[str, object]:
    return {
        "sku": product.row["sku"],
        "name": product.row["name"],
        "quantity": quantity,
        "price": price,
    }
