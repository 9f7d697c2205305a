"""Stock, worked out from counts, deliveries and sales."""

import datetime
import math
from bisect import bisect

import numpy as np
import pandas as pd

from huellitas_desktop.analysis.items import PRODUCT_FIELDS
from huellitas_desktop.analysis.items import Items
from huellitas_desktop.analysis.items import spellings
from huellitas_desktop.shop.reporting.tables import UNIT
from huellitas_desktop.shop.reporting.tables import unified
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.tables.keys import plain_name
from huellitas_desktop.tables.query import Condition
from huellitas_desktop.tables.query import Filter
from huellitas_desktop.tables.report import BARE_NAME
from huellitas_desktop.tables.report import COUNT
from huellitas_desktop.tables.report import Figures

RATE_DAYS = 28
USUAL_LEAD_DAYS, SPARE_DAYS, ORDER_DAYS = 7, 7, 30
_PRODUCT = (*PRODUCT_FIELDS, "supplier", "stock", "counted_on", "min_stock", "active")
_ITEM = ("sku", BARE_NAME)


def _with_item(lines: pd.DataFrame, items: Items) -> pd.DataFrame:
    lines = lines[col.filled(lines["sku"]) | col.filled(lines[BARE_NAME])]
    return lines.assign(key=items.keys(lines), quantity=lines["quantity"].fillna(0))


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
    lines = figures.grouped(
        "orders", ("supplier", "order_id", "order_date", "shipment_date"), filled=["delivery_note"]
    )
    ordered, shipped = (
        pd.to_datetime(lines[n], format="ISO8601") for n in ("order_date", "shipment_date")
    )
    order = [col.map_distinct(lines["supplier"], plain_name), lines["order_id"]]
    of_its_order = ordered.groupby(order).transform("min").where(col.filled(lines["order_id"]))
    lines["days"] = (shipped - ordered.fillna(of_its_order)).dt.days
    # Where notes say when an order came, its own date was only the one expected.
    is_note = lines["filled_delivery_note"] > 0
    lines = lines[col.mask(is_note | ~is_note.groupby(order).transform("any"))]
    return lines[
        col.mask(lines["days"] >= 0) & col.mask(lines["shipment_date"] <= today.isoformat())
    ]


def levels(figures: Figures, today: datetime.date) -> pd.DataFrame:
    """A row for each product, and for each item sold or ordered that is none."""
    products = figures.rows("products", _PRODUCT)
    items = Items(figures, products)
    dated = [Filter("date", Condition.FILLED)]
    sales = figures.grouped("sales", (*_ITEM, "date"), dated, sums=["quantity"], least=["name"])
    by = (*_ITEM, "supplier", "order_id", "delivery_note", "order_date", "shipment_date")
    orders = figures.grouped("orders", by, sums=["quantity"], least=["name"])
    sales, days, until = _in_periods(sales, products["counted_on"], today)
    orders, sales = _with_item(orders, items), _with_item(sales, items)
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
    rate = (total(sales[sales["recent"]]) / days).clip(lower=0).astype(float)
    named = orders[col.filled(orders["supplier"])]
    named = named.assign(when=col.first_filled(named["order_date"], named["date"]))
    latest = named.sort_values("when").groupby("key")["supplier"].last()
    rows["supplier"] = col.first_filled(rows["supplier"], latest.reindex(rows.index).fillna(""))
    rows["supplier"] = unified(rows.assign(**{COUNT: 1}), "supplier")
    rows["rate_until"] = until
    return _with_advice(rows, rate, lead_times(figures, today)).reset_index(drop=True)


def _items(products: pd.DataFrame, sales: pd.DataFrame, orders: pd.DataFrame) -> pd.DataFrame:
    names = ["key", *_ITEM, "name"]
    seen = pd.concat(
        [sales[names].assign(seen_in="sales"), orders[names].assign(seen_in="orders")],
        ignore_index=True,
    )
    unknown = seen[~col.among(seen["key"], products["sku"])]
    unknown = unknown.iloc[np.argsort(~col.filled(unknown["sku"]), kind="stable")].drop_duplicates(
        "key"
    )
    ours = products.assign(key=products["sku"], seen_in="products").rename(
        columns={"stock": "counted"}
    )
    ours["name"] = col.joined_filled([ours["name"], ours["variant"]], " · ")
    rows = pd.concat([ours, unknown.sort_values("key")]).set_index("key")
    rows = rows.fillna(dict.fromkeys((BARE_NAME, "supplier", "counted_on"), ""))
    rows["counted_on"] = col.emptied(rows["counted_on"], ~col.filled(rows["counted"]))
    rows["in_catalogue"] = (rows["seen_in"] == "products").astype("Int64")
    # A supplier's code may be another item's too, and then cannot become a sku.
    rows["free_sku"] = col.emptied(rows["sku"], rows["sku"].duplicated().to_numpy())
    rows["lines"] = pd.Series(spellings(seen), dtype=object)
    return rows.assign(item=col.first_filled(rows["sku"], rows[BARE_NAME]))


def _in_periods(
    sales: pd.DataFrame, counts: Column, today: datetime.date
) -> tuple[pd.DataFrame, int, str]:
    """Adds up the days between one stock count and the next, of which there are far fewer.

    Those of the rate are `recent`: the last weeks with sales, since the latest may not be loaded
    yet. Also returns how many days those are, and the last.
    """
    sales = col.rows_where(sales, col.filled(sales["sku"]) | col.filled(sales[BARE_NAME]))
    positions, dates = col.distinct(sales["date"])
    past = sorted(day for day in dates.tolist() if day <= today.isoformat())
    days, start, until = 1, "", ""
    if past:
        first, last = map(datetime.date.fromisoformat, (past[0], until := past[-1]))
        days = min(RATE_DAYS, (last - first).days + 1)
        start = (last - datetime.timedelta(days - 1)).isoformat()
    edges = sorted({"", *counts.unique().tolist()})
    periods = col.texts(edges[bisect(edges, day) - 1] for day in dates.tolist())
    sales = sales.assign(
        date=col.spread(periods, positions, sales.index),
        recent=col.mask(dates.between(start, until))[positions],
    )
    groups = col.group_numbers([sales[name] for name in (*_ITEM, "name", "date", "recent")])
    first_rows = np.unique(groups, return_index=True)[1]
    summed = sales["quantity"].groupby(groups).sum()
    return sales.iloc[first_rows].assign(quantity=summed.array), days, until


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
