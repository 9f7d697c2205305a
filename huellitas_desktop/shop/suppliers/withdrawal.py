"""What becomes of a product's cost when the link that brought an offer proves wrong."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd
import peewee as pw

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.shop.catalogue.aliases import LINKS
from huellitas_desktop.shop.catalogue.identities import Identities
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.suppliers.offers import OFFERS, offers_by
from huellitas_desktop.store.data import rows, versions
from huellitas_desktop.tables.keys import KEY, is_named, loose_name
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column

OFFERED = ("cost", "cost_currency", "supplier")


class Left(NamedTuple):
    """Products that lose an offer, and those offers."""

    before: pd.DataFrame
    after: pd.DataFrame
    offers: pd.DataFrame


def left_by_new_links(plan: Plan, supplier: str, context: Context) -> Left | None:
    """Where a list links an item anew. Under another name it is another item, whose offer stays."""
    database, found = context.database, plan.batch.fact(Identities)
    if not supplier or not context.recipe.links or found is None:
        return None
    links = rows.where(database, LINKS, "code", list(context.recipe.links))
    listed = col.joined([found.alias, found.name], "|")[plan.accepted]
    links = links[
        is_named(links["supplier"], supplier)
        & col.among(col.joined([links["code"], links["name"]], "|"), listed)
        & ~col.among(links["product_id"], plan.rows["product_id"][plan.accepted])
    ].reset_index(drop=True)
    offers = offers_by(database, links["product_id"], links["supplier"]) if len(links) else links
    offers = offers.assign(linked_in=links["run_id"])
    offers = offers[col.mask(offers["code"] == links["code"])]
    if offers.empty:
        return None
    before = after = rows.where(database, PRODUCTS, "product_id", offers["product_id"].tolist())
    for at, linked_in in enumerate(offers["linked_in"].tolist()):
        after = without_offer(database, after, offers.iloc[[at]], linked_in)
    return Left(before, after, offers)


def without_offer(
    database: pw.Database, products: pd.DataFrame, offer: pd.DataFrame, linked_in: int
) -> pd.DataFrame:
    """A product whose cost is this offer takes another's, or what it had before any link."""
    own = col.among(col.map_distinct(products["supplier"], loose_name), offer["supplier_key"])
    own &= col.among(products["product_id"], offer["product_id"])
    if not own.any():
        return products
    rivals = rows.where(database, OFFERS, "product_id", offer["product_id"].tolist())
    rivals = rivals[~col.among(rivals[KEY], offer[KEY])].sort_values("run_id")
    # With no rival, an earlier cost of another supplier's has been withdrawn too.
    earlier = (
        one.iloc[0]
        for one in back_from(database, PRODUCTS, products[KEY][own], linked_in - 1)
        if loose_name(one["supplier"].iloc[0]) in ("", offer["supplier_key"].iloc[0])
    )
    none = {"cost": pd.NA, "cost_currency": "", "supplier": ""}
    source: Any = rivals.iloc[0] if len(rivals) else next(earlier, none)
    after = products.copy()
    for name in OFFERED:
        after.loc[own, name] = source[name]
    return after


def back_from(
    database: pw.Database, kind: Schema, key: Column, run_id: int
) -> Iterator[pd.DataFrame]:
    """One row as it was after a run, and then each version before that."""
    while True:
        version = next(versions.as_of(database, kind, run_id, key, Progress()))
        if not col.filled(version["run_id"]).all():
            return
        yield version
        run_id = int(version["run_id"].iloc[0]) - 1
