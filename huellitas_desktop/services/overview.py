"""What Home shows."""

import datetime
from dataclasses import dataclass

from huellitas_desktop.analysis.price_reports import real_prices
from huellitas_desktop.analysis.prices import Spread, amount_fields, spreads
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.query import Query
from huellitas_desktop.core.run import Run, Status
from huellitas_desktop.kinds import KINDS
from huellitas_desktop.kinds.products import PRODUCTS
from huellitas_desktop.services.settings import Workspace
from huellitas_desktop.store import rows, runs, search
from huellitas_desktop.store.connection import open_database

_RECENT = datetime.timedelta(days=7)
_MOST_UNFINISHED = 3
_NOT_LOADED = (Status.REFUSED, Status.FAILED, Status.INTERRUPTED)


@dataclass(frozen=True)
class Overview:
    stored: dict[Kind, int]
    prices: list[Spread]
    unfinished: list[Run]
    """Recent files whose latest import held rows or loaded nothing."""


def overview(workspace: Workspace, progress: Progress) -> Overview:
    with open_database(workspace.address, progress, create=False) as database:
        stored = {kind: rows.count(database, kind) for kind in KINDS.values()}
        real = Query(filters=tuple(real_prices(PRODUCTS.name)))
        prices = spreads(search.find(database, PRODUCTS, real, amount_fields(PRODUCTS)))
        latest: dict[str, Run] = {}
        for run in runs.find(database, most=100, whole=False):
            latest.setdefault(run.source, run)
    since = datetime.datetime.now(datetime.UTC) - _RECENT
    unfinished = [
        run
        for run in latest.values()
        if run.started > since and (run.counts.held or run.status in _NOT_LOADED)
    ]
    return Overview(stored, prices, unfinished[:_MOST_UNFINISHED])
