"""A supplier's list as Review shows it: one line for each product whose cost or price changes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import peewee as pw

from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.shop.catalogue.identities import Identities
from huellitas_desktop.shop.pricing.markups import Rise, margins, saved_markups
from huellitas_desktop.shop.suppliers.list_news import Changes, Dropped
from huellitas_desktop.shop.suppliers.price_list import others_products
from huellitas_desktop.shop.suppliers.problems import UNUSUAL_CHANGE
from huellitas_desktop.tables.keys import called, loose_name
from huellitas_desktop.tables.run import Outcome
from huellitas_desktop.values import columns as col


@dataclass(frozen=True, eq=False)
class ListChanges:
    products: pd.DataFrame
    """Those below their cost first, then those far from the usual change."""
    new: pd.DataFrame
    dropped: pd.DataFrame
    markup: Rise | None
    """The supplier's saved one."""
    has_markups: bool


def list_changes(plan: Plan, supplier: str, database: pw.Database) -> ListChanges | None:
    batch, after = plan.batch, plan.rows
    changes, dropped, found = batch.fact(Changes), batch.fact(Dropped), batch.fact(Identities)
    if changes is None or dropped is None or found is None:
        return None
    products = pd.DataFrame(
        {
            "name": called(plan.kind, after),
            "old_cost": batch.stored["cost"],
            "cost": after["cost"],
            "ratio": changes.ratio,
            "old_price": batch.stored["price"],
            "price": after["price"],
            "margin": margins(after),
            "is_unusual": batch.rows_for(UNUSUAL_CHANGE),
            "own_supplier": col.emptied(
                batch.stored["supplier"], ~others_products(batch, supplier)
            ),
        }
    )[plan.where(Outcome.UPDATED)]
    order = np.lexsort((~products["is_unusual"].to_numpy(bool), ~col.mask(products["margin"] < 0)))
    new = pd.DataFrame({"code": found.alias, "name": found.name, "cost": batch["cost"]})
    markups = saved_markups(database)
    own = markups.get(("supplier", loose_name(supplier)))
    return ListChanges(
        products.iloc[order], new[col.mask(changes.is_new)], dropped.items, own, bool(markups)
    )
