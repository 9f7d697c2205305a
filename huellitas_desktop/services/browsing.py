"""Looks at what is stored."""

from dataclasses import dataclass

import pandas as pd

from huellitas_desktop.analysis.prices import Spread, amount_fields, spreads
from huellitas_desktop.core import columns as col
from huellitas_desktop.core.address import Address
from huellitas_desktop.core.columns import Column
from huellitas_desktop.core.keys import KEY
from huellitas_desktop.core.kind import FieldType, Kind
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.query import Query
from huellitas_desktop.core.text import fold
from huellitas_desktop.kinds import KINDS
from huellitas_desktop.services.settings import Workspace
from huellitas_desktop.store import rows, search
from huellitas_desktop.store.connection import open_database, open_snapshot


@dataclass(frozen=True, eq=False)
class Listing:
    """The keys of the rows that fit a query, in order; their cells are fetched page by page."""

    kind: Kind
    keys: Column
    stored: int
    used_fields: list[str]
    """Those with a value in any stored row."""
    spreads: list[Spread]


def listing(workspace: Workspace, kind: Kind, query: Query, progress: Progress) -> Listing:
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


def page(workspace: Workspace, kind: Kind, keys: Column, progress: Progress) -> pd.DataFrame:
    with open_database(workspace.address, progress, create=False) as database:
        return rows.beside(database, kind, keys, progress)


def stored_counts(address: Address, progress: Progress) -> dict[Kind, int]:
    """Also how a connection is tested: it writes nothing."""
    with open_database(address, progress, create=False) as database:
        return {kind: rows.count(database, kind) for kind in KINDS.values()}
