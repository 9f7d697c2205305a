"""Looks at what is stored."""

from dataclasses import dataclass

import pandas as pd

from huellitas_desktop.shop.reporting.prices import Spread
from huellitas_desktop.shop.reporting.prices import amount_fields
from huellitas_desktop.shop.reporting.prices import spreads
from huellitas_desktop.values import columns as col
from huellitas_desktop.base.address import Address
from huellitas_desktop.values.columns import Column
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.query import Query
from huellitas_desktop.values.text import fold
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.data import search
from huellitas_desktop.store.connection import open_database
from huellitas_desktop.store.connection import open_snapshot


@dataclass(frozen=True, eq=False)
class Listing:
    """The keys of the rows that fit a query, in order; their cells are fetched page by page."""

    kind: Schema
    keys: Column
    stored: int
    used_fields: list[str]
    """Those with a value in any stored row."""
    spreads: list[Spread]


def listing(workspace: Workspace, kind: Schema, query: Query, progress: Progress) -> Listing:
    names = [*amount_fields(kind), *([query.sort] if query.sort else [])]
    with open_snapshot(workspace.address, progress) as database:
        found = search.find(database, kind, query, names)
        stored, filled = rows.filled_counts(database, kind)
    progress.check()
    if query.sort:
        # Sorted here so that case and accents are ignored alike on both databases.
        order = found[query.sort]
        if kind[query.sort].type in (FieldType.TEXT, FieldType.CODE):
            order = col.map_distinct(order, fold)
        order = order.where(col.filled(order)).sort_values(
            ascending=not query.descending, kind="stable"
        )
        found = found.loc[order.index].reset_index(drop=True)
    used = [name for name, count in filled.items() if count]
    return Listing(kind, found[KEY], stored, used, spreads(found))


def page(workspace: Workspace, kind: Schema, keys: Column, progress: Progress) -> pd.DataFrame:
    with open_database(workspace.address, progress, create=False) as database:
        return rows.for_keys(database, kind, keys, progress)


def stored_counts(address: Address, progress: Progress) -> dict[Schema, int]:
    """Also how a connection is tested: it writes nothing."""
    with open_database(address, progress, create=False) as database:
        return {kind: rows.count(database, kind) for kind in KINDS.values()}
