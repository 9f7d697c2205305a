"""What is left of an order once deliveries have come against it, and whether it is awaited."""

import datetime
from collections.abc import Mapping

import pandas as pd
import peewee as pw

from huellitas_desktop.shop.catalogue.aliases import as_heirs, heirs
from huellitas_desktop.shop.lines.fields import since_run
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records import runs
from huellitas_desktop.tables.change_set import TableChange
from huellitas_desktop.tables.keys import KEY, SEPARATOR, loose_name, with_keys
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import written

RESTS = Schema(
    name="rests of orders",
    title="",
    table="hd_order_rest",
    fields=(
        Field("supplier_key"),
        Field("order_id", type=FieldType.CODE),
        Field("closed", type=FieldType.YES_NO),
        Field("since", type=FieldType.DATE),
        Field("decided"),
    ),
    key=("supplier_key", "order_id"),
)
"""An order's dates from `since` on were only expected: what no note brings is awaited, or closed.

It speaks of the order's lines as they stood then, not of those added or dated again later.
"""

_STILL_EXPECTED = datetime.timedelta(days=30)


def is_note(lines: pd.DataFrame) -> Mask:
    return col.filled(lines["delivery_note"]) & col.filled(lines["shipment_date"])


def ordered_items(lines: pd.DataFrame, merged: Mapping[int, int]) -> Column:
    """The same for an order's line and for the note's line that brings it."""
    product = written(as_heirs(lines["product_id"], merged), FieldType.ID)
    names = col.map_distinct(lines["name"], loose_name)
    return col.first_filled(product, SEPARATOR + col.first_filled(lines["sku"], names))


def order_keys(lines: pd.DataFrame) -> Column:
    suppliers = col.map_distinct(lines["supplier"], loose_name)
    return with_keys(RESTS, lines[["order_id"]].assign(supplier_key=suppliers))[KEY]


def with_rests(
    lines: pd.DataFrame, rests: pd.DataFrame, merged: Mapping[int, int], today: datetime.date
) -> pd.DataFrame:
    """Order lines with their `item`, their `date`, whether they `arrived`, and what is left."""
    dates, items = lines["shipment_date"], ordered_items(lines, merged)
    arrived = col.filled(dates) & col.mask(dates <= today.isoformat())
    left = _less_deliveries(lines, items)
    if len(rests):
        rest = col.aligned(rests[["closed", "since", "run_id"]], rests[KEY], order_keys(lines))
        followed = col.mask(since_run(lines) <= rest["run_id"]) & ~is_note(lines)
        followed &= ~col.filled(dates) | col.mask(dates >= rest["since"])
        arrived &= ~followed
        left = left.mask(followed & col.mask(rest["closed"] == 1), 0)
    return lines.assign(
        item=items, date=dates, time="", ordered=lines["quantity"], quantity=left, arrived=arrived
    )


def read_rests(database: pw.Database, lines: pd.DataFrame, today: datetime.date) -> pd.DataFrame:
    """`with_rests`, for stored lines that hold their orders whole."""
    return with_rests(lines, rows.whole_table(database, RESTS), heirs(database), today)


def _less_deliveries(orders: pd.DataFrame, items: Column) -> Column:
    """Each line's quantity, less what delivery notes account for of that order's item."""
    notes, supplier = is_note(orders), col.map_distinct(orders["supplier"], loose_name)
    named = (
        supplier.where(col.filled(supplier)).groupby([orders["order_id"], items]).transform("first")
    )
    order = col.group_numbers(
        [col.first_filled(supplier, named.fillna("")), orders["order_id"], items]
    )
    quantity = orders["quantity"].fillna(0)
    brought = (
        quantity.where(notes & col.filled(orders["order_id"]), 0).groupby(order).transform("sum")
    )
    so_far = quantity.where(~notes, 0).groupby(order).cumsum()
    left = (so_far - brought).clip(lower=0).clip(upper=quantity)
    return quantity.where(notes | col.mask(brought <= 0), left)


def awaited(database: pw.Database, lines: pd.DataFrame, today: datetime.date) -> pd.DataFrame:
    """Of lines `with_rests`, those that a delivery can come against, the oldest order first.

    A line that was stored ahead of its date counts as received on that day, but for a while the
    goods may still come, and must not be counted twice.
    """
    lines = lines[col.filled(lines["order_id"]) & ~is_note(lines)]
    arrived = col.mask(lines["arrived"])
    recent = arrived & col.mask(lines["date"] >= (today - _STILL_EXPECTED).isoformat())
    stored_by = since_run(lines)
    days = {
        run_id: runs.find(database, run_id, whole=False)[0].started.astimezone().date().isoformat()
        for run_id in stored_by[recent].unique().tolist()
    }
    stored_on = col.texts((days.get(one, "") for one in stored_by.tolist()), lines.index)
    found = lines[~arrived | (recent & col.mask(stored_on < lines["date"]))]
    return found.assign(order=order_keys(found)).sort_values(["order_date", "run_id", "order"])


def still_open(lines: pd.DataFrame) -> pd.DataFrame:
    """Of `awaited` lines, all those of the orders that have something left."""
    return lines[col.among(lines["order"], lines["order"][col.mask(lines["quantity"] > 0)])]


def deciding(
    database: pw.Database, lines: pd.DataFrame, now: datetime.datetime, *, close: bool
) -> TableChange:
    """Closes the orders of some `awaited` lines, or keeps them waiting past their dates."""
    today = now.date().isoformat()
    since = col.first_filled(lines["date"], col.repeated(today, lines.index))
    lines = lines.assign(since=since.where(since < today, today))
    if not close:
        lines = lines[col.filled(lines["date"]) & col.mask(lines["quantity"] > 0)]
    orders = lines.sort_values("since").drop_duplicates("order")
    new = [
        {"supplier_key": loose_name(supplier), "order_id": order_id, "since": day}
        | {"closed": int(close), "decided": now.isoformat()}
        for supplier, order_id, day in orders[["supplier", "order_id", "since"]].to_numpy()
    ]
    return rows.putting(database, RESTS, rows.from_values(RESTS, new))
