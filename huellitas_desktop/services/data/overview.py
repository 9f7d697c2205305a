"""What Home shows."""

import datetime
from dataclasses import dataclass

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.workspace.settings import Workspace, settings_in
from huellitas_desktop.shop.database import open_database
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records import runs
from huellitas_desktop.tables.run import Run, Status

_RECENT = datetime.timedelta(days=7)
_MOST_RUNS = 1_000
_NOT_LOADED = (Status.REFUSED, Status.FAILED, Status.INTERRUPTED)


@dataclass(frozen=True)
class Overview:
    is_empty: bool
    shop_name: str
    unfinished: list[Run]
    """Files that were set aside, and recent runs that held rows or did nothing."""


def overview(workspace: Workspace, progress: Progress) -> Overview:
    with open_database(workspace.address, progress, create=False) as database:
        is_empty = not any(rows.exists(database, kind) for kind in KINDS.values())
        name = settings_in(workspace, database).name
        recent = runs.find(database, most=_MOST_RUNS, whole=False)
    return Overview(is_empty, name, _unfinished(recent))


def _unfinished(newest_first: list[Run]) -> list[Run]:
    since = datetime.datetime.now(datetime.UTC) - _RECENT
    found, sources, files = [], set(), set()
    for run in newest_first:
        if run.set_aside:  # it waits, whatever else has come under its name
            waits = run.source_hash not in files
        else:
            troubled = bool(run.counts.held) or run.status in _NOT_LOADED
            waits = troubled and run.source not in sources and run.started > since
        if waits and not run.dismissed and run.status is not Status.UNDONE:
            found.append(run)
        sources.add(run.source)
        if run.set_aside or run.status in (Status.LOADED, Status.UNDONE):
            files.add(run.source_hash)
    return found
