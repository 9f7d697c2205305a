"""Runs the folders and links that are due, then the mirror."""

import datetime
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from huellitas_desktop.base.errors import Cancelled, Failure, Refusal
from huellitas_desktop.base.i18n import Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.automation import mirroring, schedules
from huellitas_desktop.services.automation.schedules import Job, may_retry
from huellitas_desktop.services.history.recording import record_refusal
from huellitas_desktop.services.imports.loading import import_source
from huellitas_desktop.services.workspace import recipes
from huellitas_desktop.services.workspace.faults import told_of
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.shop.database import open_database
from huellitas_desktop.sources import Source
from huellitas_desktop.sources.drop_folder import DropFolder
from huellitas_desktop.sources.link import LinkSource
from huellitas_desktop.sources.made import MadeSource
from huellitas_desktop.store.database.lock import file_lock
from huellitas_desktop.store.records import runs
from huellitas_desktop.tables.run import Run, Status

TICK_SECONDS = 10


@dataclass
class Round:
    runs: list[Run] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """Files that are not complete yet."""
    failures: list[str] = field(default_factory=list)
    jobs: int = 0
    """How many saved ones have something new to show."""


def has_work(workspace: Workspace) -> bool:
    saved = schedules.current(workspace)
    return saved.mirror.after_loads or any(not job.paused for job in saved.jobs)


def run_due(
    workspace: Workspace,
    progress: Progress,
    *,
    extra: Sequence[Job] = (),
    forced: str | None = None,
    retry: bool = False,
    now: datetime.datetime | None = None,
) -> Round:
    """`extra` jobs are not saved, and keep their state in themselves.

    A `forced` one runs now and, with `retry`, so does whatever has failed.
    """
    found = Round()
    with file_lock(workspace.home / "watching.lock", progress):  # the window and `watch` take turns
        now, saved = now or datetime.datetime.now(datetime.UTC), schedules.current(workspace)
        targets = {job.target for job in extra}
        for job in (*extra, *(job for job in saved.jobs if job.target not in targets)):
            if job.target == forced or job.is_due(now) or (retry and job.failed and not job.paused):
                if (changes := _run(workspace, job, now, found, progress)) and job not in extra:
                    schedules.update_job(workspace, job.target, **changes)
                    found.jobs += 1
                vars(job).update(changes)
        may_mirror = retry or may_retry(saved.mirror.failed, now)
        if may_mirror and (run := mirroring.catch_up(workspace, progress)):
            found.runs.append(run)
    return found


def _run(
    workspace: Workspace, job: Job, now: datetime.datetime, found: Round, progress: Progress
) -> dict[str, str]:
    """Returns what is to change in the job."""
    before, waiting = len(found.runs), len(found.waiting)
    try:
        if job.recipe:  # which also shows that the database answers
            recipes.find(workspace, job.recipe, progress)
        (_fetch if job.is_link else _empty)(workspace, job, found, progress)
    except Refusal as refusal:
        found.failures.append(str(refusal))
        recorded = any(run.status is Status.FAILED for run in found.runs[before:])
        if not recorded and str(refusal) != job.result:  # once, however long it lasts
            found.runs.append(record_refusal(workspace, job.name, refusal))
        return {"failed": now.isoformat(), "result": str(refusal)}
    new = found.runs[before:]
    if job.every is schedules.Every.ARRIVAL and not (new or job.failed):
        return {}
    loaded = sum(run.status is Status.LOADED for run in new)
    result = _("Loaded: {loaded}. Set aside: {aside}.").format(
        loaded=loaded, aside=len(new) - loaded
    )
    if len(found.waiting) > waiting and job.every is not schedules.Every.ARRIVAL:
        return {"failed": "", "result": result if new else _("Waiting for a file to be complete.")}
    return {"done": now.isoformat(), "failed": "", "result": result if new else _("Nothing new.")}


def _fetch(workspace: Workspace, job: Job, found: Round, progress: Progress) -> None:
    link = LinkSource(job.target)
    with open_database(workspace.address, progress, create=False) as database:
        latest = runs.latest_hash(database, link.name)
    data = link.fetch(progress)
    if hashlib.sha256(data).hexdigest() != latest:
        _import(workspace, MadeSource(link.name, data), job, found, progress)


def _empty(workspace: Workspace, job: Job, found: Round, progress: Progress) -> None:
    folder = DropFolder(Path(job.target))
    ready, waiting = folder.look(progress)
    found.waiting += (path.name for path in waiting)
    for path, signature in ready.items():
        with open_database(workspace.address, progress, create=False):
            file = folder.claim(path, signature)
        if file is None:
            found.waiting.append(path.name)
            continue
        try:
            loaded = _import(workspace, file, job, found, progress)
        except (Failure, Cancelled):
            folder.put_back(file)
            raise
        folder.file_away(file, loaded=loaded)


def _import(
    workspace: Workspace, source: Source, job: Job, found: Round, progress: Progress
) -> bool:
    """Raises only where the file is not at fault, and should be tried again."""
    try:
        recipe = Recipe(job.recipe, fallbacks={"store": job.store} if job.store else {})
        run = import_source(workspace, source, recipe, progress, unwatched=True)
    except Exception as error:  # a fault of ours on one file must not stop the others
        found.failures.append(told_of(error))
        return False
    found.runs.append(run)
    if run.status is Status.CANCELLED:
        raise Cancelled
    if run.status is Status.FAILED:
        raise Failure("load", Message("{text}", text=run.message))
    return run.status is Status.LOADED
