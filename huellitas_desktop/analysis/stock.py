"""Stock, worked out from counts, deliveries and sales."""

import datetime
import math
from collections import Counter

import numpy as np
import pandas as pd

from huellitas_desktop.analysis.tables import UNIT
from huellitas_desktop.core import columns as col
from huellitas_desktop.core.columns import Column
from huellitas_desktop.core.keys import SEPARATOR, plain_name
from huellitas_desktop.core.query import Condition, Filter
from huellitas_desktop.core.report import BARE_NAME, Figures
from huellitas_desktop.core.text import fold

RATE_DAYS = 28
USUAL_LEAD_DAYS, SPARE_DAYS, ORDER_DAYS = 7, 7, 30
_PRODUCT = (
    "sku",
    "name",
    "variant",
    "barcode",
    "supplier",
    "stock",
    "counted_on",
    "min_stock",
    "active",
)
_ITEM = ("sku", BARE_NAME)


class _Catalogue:
    """Which product a line's item is. One that is none is given its code, or its folded name."""

    def __init__(self, products: pd.DataFrame, links: pd.DataFrame) -> None:
        skus = products["sku"].tolist()
        names = [fold(name) for name in products["name"].tolist()]
        in_full = [fold(f"{n} ({v})") for n, v in products[["name", "variant"]].to_numpy().tolist()]
        self._by_name = _unique([*names, *in_full], skus * 2)
        self._by_code = _unique(products["barcode"].tolist(), skus)
        self._links: dict[tuple[str, str], str] = {
            (plain_name(supplier), code): sku
            for supplier, code, sku in links[["supplier", "code", "sku"]].to_numpy().tolist()
        }
        self._by_code |= {code: sku for (owner, code), sku in self._links.items() if not owner}
        self._by_code |= dict(zip(skus, skus, strict=True))

    def find(self, lines: pd.DataFrame) -> Column:
        suppliers = lines["supplier"] if "supplier" in lines else col.repeated("", lines.index)
        return col.map_distinct(
            col.joined([suppliers, lines["sku"], lines[BARE_NAME]], SEPARATOR), self._one
        )

    def _one(self, text: str) -> str:
        supplier, code, name = text.split(SEPARATOR)
        if supplier and (linked := self._links.get((plain_name(supplier), code or fold(name)))):
            return linked
        if code:
            return self._by_code.get(code, code)
        return (
            self._by_name.get(fold(name))
            or self._links.get(("", fold(name)))
            or SEPARATOR + fold(name)
        )


def _unique(keys: list[str], skus: list[str]) -> dict[str, str]:
    counts = Counter(keys)
    return {key: sku for key, sku in zip(keys, skus, strict=True) if key and counts[key] == 1}


def _with_item(lines: pd.DataFrame, catalogue: _Catalogue) -> pd.DataFrame:
    lines = lines[col.filled(lines["sku"]) | col.filled(lines[BARE_NAME])]
    return lines.assign(key=catalogue.find(lines), quantity=lines["quantity"].fillna(0))


def _less_deliveries(orders: pd.DataFrame) -> Column:
    """Each line's quantity, less what delivery notes account for of that order's item."""
    is_note = col.filled(orders["delivery_note"]) & col.filled(orders["shipment_date"])
    supplier = col.map_distinct(orders["supplier"], plain_name)
    named = (
        supplier.where(col.filled(supplier))
        .groupby([orders["order_id"], orders["key"]])
        .transform("first")
    )
    order = col.group_numbers(
        [col.first_filled(supplier, named.fillna("")), orders["order_id"], orders["key"]]
    )
    quantity = orders["quantity"]
    brought = (
        quantity.where(is_note & col.filled(orders["order_id"]), 0).groupby(order).transform("sum")
    )
    so_far = quantity.where(~is_note, 0).groupby(order).cumsum()
    left = (so_far - brought).clip(lower=0).clip(upper=quantity)
    return quantity.where(is_note | col.mask(brought <= 0), left)


def lead_times(figures: Figures, today: datetime.date) -> pd.DataFrame:
    """For each delivery against an order: its supplier, and the days that it took."""
    lines = figures.grouped("orders", ("supplier", "order_id", "order_date", "shipment_date"))
    ordered, shipped = (
        pd.to_datetime(lines[n], format="ISO8601") for n in ("order_date", "shipment_date")
    )
    order = [col.map_distinct(lines["supplier"], plain_name), lines["order_id"]]
    of_its_order = ordered.groupby(order).transform("min").where(col.filled(lines["order_id"]))
    lines["days"] = (shipped - ordered.fillna(of_its_order)).dt.days
    return lines[
        col.mask(lines["days"] >= 0) & col.mask(lines["shipment_date"] <= today.isoformat())
    ]


def levels(figures: Figures, today: datetime.date) -> pd.DataFrame:
    """A row for each product, and for each item sold or ordered that is none."""
    products = figures.rows("products", _PRODUCT)
    catalogue = _Catalogue(products, figures.rows("links", ("supplier", "code", "sku")))
    dated = [Filter("date", Condition.FILLED)]
    sales = figures.grouped("sales", (*_ITEM, "date"), dated, sums=["quantity"], least=["name"])
    by = (*_ITEM, "supplier", "order_id", "delivery_note", "shipment_date")
    orders = figures.grouped("orders", by, sums=["quantity"], least=["name"])
    sales, orders = _with_item(sales, catalogue), _with_item(orders, catalogue)
    orders = orders.assign(quantity=_less_deliveries(orders), date=orders["shipment_date"])

    rows = _items(products, sales, orders)

    def total(lines: pd.DataFrame) -> Column:
        return (
            lines["quantity"]
            .groupby(lines["key"])
            .sum()
            .reindex(rows.index)
            .fillna(0)
            .astype("Int64")
        )

    def since_count(lines: pd.DataFrame) -> pd.DataFrame:
        counted_on = col.aligned(rows[["counted_on"]], col.texts(rows.index), lines["key"])[
            "counted_on"
        ]
        return lines[col.mask(lines["date"] >= counted_on)]

    arrived = col.filled(orders["date"]) & col.mask(orders["date"] <= today.isoformat())
    rows["received"], rows["sold"] = total(since_count(orders[arrived])), total(since_count(sales))
    rows["on_hand"] = rows["counted"].fillna(0) + rows["received"] - rows["sold"]
    rows["on_order"] = total(orders[~arrived])
    recent, days = _recent(sales, today)
    rate = (total(recent) / days).clip(lower=0).astype(float)
    latest = (
        orders[col.filled(orders["supplier"])].sort_values("date").groupby("key")["supplier"].last()
    )
    rows["supplier"] = col.first_filled(rows["supplier"], latest.reindex(rows.index).fillna(""))
    return _with_advice(rows, rate, lead_times(figures, today)).reset_index(drop=True)


def _items(products: pd.DataFrame, sales: pd.DataFrame, orders: pd.DataFrame) -> pd.DataFrame:
    names = ["key", *_ITEM, "name"]
    seen = pd.concat([sales[names].assign(seen_in="sales"), orders[names].assign(seen_in="orders")])
    unknown = seen[~col.among(seen["key"], products["sku"])].drop_duplicates("key")
    ours = products.assign(key=products["sku"], seen_in="products").rename(
        columns={"stock": "counted"}
    )
    ours["name"] = col.joined_filled([ours["name"], ours["variant"]], " · ")
    rows = pd.concat([ours, unknown.sort_values("key")]).set_index("key")
    rows = rows.fillna(dict.fromkeys((BARE_NAME, "supplier", "counted_on"), ""))
    rows["counted_on"] = col.emptied(rows["counted_on"], ~col.filled(rows["counted"]))
    rows["in_catalogue"] = (rows["seen_in"] == "products").astype("Int64")
    return rows.assign(item=col.first_filled(rows["sku"], rows[BARE_NAME]))


def _recent(sales: pd.DataFrame, today: datetime.date) -> tuple[pd.DataFrame, int]:
    """The last weeks for which there are sales, since the latest may not be loaded yet."""
    sales = sales[col.mask(sales["date"] <= today.isoformat())]
    if sales.empty:
        return sales, 1
    first, last = (
        datetime.date.fromisoformat(day) for day in (sales["date"].min(), sales["date"].max())
    )
    days = min(RATE_DAYS, (last - first).days + 1)
    return sales[col.mask(sales["date"] > (last - datetime.timedelta(days)).isoformat())], days


def _with_advice(rows: pd.DataFrame, rate: Column, deliveries: pd.DataFrame) -> pd.DataFrame:
    taken = (
        deliveries["days"].groupby(col.map_distinct(deliveries["supplier"], plain_name)).median()
    )
    lead = (
        col.map_distinct(rows["supplier"], plain_name)
        .map(taken)
        .astype(float)
        .fillna(USUAL_LEAD_DAYS)
    )
    coming, minimum = (
        (rows["on_hand"] + rows["on_order"]).astype(float),
        rows["min_stock"].astype(float),
    )
    needed = rate * (lead + SPARE_DAYS)
    reorder = ((coming <= minimum) | ((rate > 0) & (coming < needed))) & col.mask(
        rows["active"] == 1
    )
    wanted = np.maximum(minimum.fillna(0) + UNIT, needed + rate * ORDER_DAYS) - coming.clip(lower=0)
    days_left = rows["on_hand"].clip(lower=0).astype(float) / rate.where(rate > 0)

    def stored(units: Column) -> Column:
        return (units * UNIT).round().astype("Int64")

    return rows.assign(
        per_day=stored((rate / UNIT).round(2)),
        days_left=stored(days_left // 1),
        lead_days=stored(lead),
        reorder=reorder.astype("Int64"),
        to_order=stored((wanted / UNIT).map(math.ceil).where(reorder)),
    )
