"""Counts, each the truth at its moment, and the other movements of stock."""

from dataclasses import replace

import numpy as np
import pandas as pd
import peewee as pw

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.shop.catalogue.aliases import as_heirs, heirs
from huellitas_desktop.shop.catalogue.products import PRODUCT_ID
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables.change_set import TableChange
from huellitas_desktop.tables.keys import KEY, loose_name, with_keys
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.field_type import FieldType

SHARED = ""
"""The place of the stock that every store without one of its own shares."""

COUNTS = Schema(
    name="counts",
    title="",
    table="hd_count",
    fields=(
        PRODUCT_ID,
        Field("place"),
        Field("store", N_("Store")),
        Field("stock", N_("Count"), FieldType.QUANTITY),
        Field("counted_on", N_("Counted on"), FieldType.DATE),
        Field("time", N_("Time"), FieldType.TIME),
    ),
    inner=(Field("after_run", type=FieldType.ID),),
    key=("product_id", "place"),
)
"""The latest of each product in each place. With no time, it is as at the opening of its day.

One that was scanned before other runs came has the last run before it, and so precedes those.
A count of the shared place that names a store is no stock: that store's count took it in.
"""

MOVEMENTS = Schema(
    name="movements",
    title=N_("Stock movements"),
    table="hd_movement",
    fields=(
        Field("sku", N_("Code"), FieldType.CODE),
        Field("name", N_("Name")),
        Field("store", N_("Store")),
        Field("date", N_("Date"), FieldType.DATE),
        Field("time", N_("Time"), FieldType.TIME),
        Field("quantity", N_("Quantity"), FieldType.QUANTITY),
        Field("reason", N_("Reason")),
    ),
    inner=(PRODUCT_ID, Field("entry")),
    key=("product_id", "entry", "store"),
)
"""What was lost, or moved between stores. What leaves is negative."""


def place_of(store: str, main_store: str) -> str:
    """Where a count that names this store belongs."""
    return SHARED if loose_name(store) == loose_name(main_store) else loose_name(store)


def own_stores(counts: pd.DataFrame) -> dict[str, str]:
    """By place, the name of each store that a count has given a stock of its own."""
    named = counts[col.filled(counts["place"])].drop_duplicates("place", keep="last")
    return dict(sorted(zip(named["place"].tolist(), named["store"].tolist(), strict=True)))


def is_shared_stock(counts: pd.DataFrame) -> Mask:
    return ~col.filled(counts["place"]) & ~col.filled(counts["store"])


def counts_at(database: pw.Database, product_ids: Column, places: Column) -> pd.DataFrame:
    """For each product and place, in order, the key and any stored count."""
    keys = with_keys(COUNTS, pd.DataFrame({"product_id": product_ids, "place": places}))[KEY]
    return rows.for_keys(database, COUNTS, keys, Progress()).assign(**{KEY: keys})


def with_merged_counts(
    database: pw.Database, product_ids: Column, places: Column, own: Column
) -> Column:
    """Adds, to each product's own count, those of the products that were merged into it."""
    merged = heirs(database)
    theirs = rows.where(database, COUNTS, "product_id", list(merged))
    if theirs.empty:
        return own
    theirs = with_keys(COUNTS, theirs.assign(product_id=as_heirs(theirs["product_id"], merged)))
    sums = theirs.groupby(KEY)["stock"].sum().reset_index()
    wanted = with_keys(COUNTS, pd.DataFrame({"product_id": product_ids, "place": places}))[KEY]
    return own.add(col.aligned(sums[["stock"]], sums[KEY], wanted)["stock"], fill_value=0)


def taking_in(counts: pd.DataFrame, where: Mask) -> pd.DataFrame:
    """Stores' counts and, where one includes the goods of no store, a shared count of 0."""
    taken_in = counts[where]
    return pd.concat([counts, taken_in.assign(place=SHARED, stock=taken_in["stock"] * 0)])


def counting(database: pw.Database, counts: pd.DataFrame) -> TableChange:
    """Stores counts, given without their keys. One with no figure is taken away.

    A product's count covers those that were merged into it, whose own start again from 0.
    """
    counts = (
        counts if "after_run" in counts else counts.assign(after_run=col.no_integers(counts.index))
    )
    merged = heirs(database)
    members = pd.DataFrame(
        {"member": list(merged), "product_id": list(merged.values())}, dtype="Int64"
    )
    theirs = counts.rename_axis("line").reset_index().merge(members).set_index("line")
    theirs = theirs.assign(product_id=theirs["member"], stock=theirs["stock"] * 0)
    after = with_keys(COUNTS, pd.concat([counts, theirs[counts.columns]])).drop_duplicates(KEY)
    before = rows.where(database, COUNTS, KEY, after[KEY].tolist())
    change = TableChange.between(COUNTS, before, after[col.filled(after["stock"])])
    # One made now is new even within the same second, since lines may have been loaded between.
    again = np.flatnonzero(
        col.filled(change.rows["time"]) & col.among(change.rows[KEY], before[KEY])
    )
    return replace(change, updated=np.union1d(change.updated, again))
