"""Previews a file, loads it, and records the run however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace

import peewee as pw

from huellitas_desktop.importing import run
from huellitas_desktop.base import threads
from huellitas_desktop.importing.batch import SOURCES
from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.packed import unpack
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.importing.recipe.recipe import NO_RECIPE
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.run import Run
from huellitas_desktop.tables.run import Status
from huellitas_desktop.tables.table import Table
from huellitas_desktop.importing.compare import certainty
from huellitas_desktop.importing.recipe.choosing import to_save
from huellitas_desktop.importing.attempt import Attempt
from huellitas_desktop.importing.attempt import Upload
from huellitas_desktop.formats.readers import text_start
from huellitas_desktop.services.workspace import backups
from huellitas_desktop.services.workspace import recipe_changes
from huellitas_desktop.services.history import run_archive
from huellitas_desktop.services.history import run_files
from huellitas_desktop.services.history.recording import ending
from huellitas_desktop.services.history.recording import new_run
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.services.imports.translating import translator_for
from huellitas_desktop.sources import Source
from huellitas_desktop.store.records import originals
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records import runs
from huellitas_desktop.store.connection import empty_database
from huellitas_desktop.store.connection import open_database
from huellitas_desktop.store.database.lock import writer_lock

_ALL_HELD = N_("Every row was held, so nothing was loaded. Correct the rows and import again.")


def begin(
    workspace: Workspace,
    source: Source,
    recipe: Recipe,
    progress: Progress,
    *,
    attended: bool = False,
) -> Attempt:
    upload = Upload.of(source.name, source.folder, source.fetch(progress))
    return Attempt(upload, recipe, attended=attended, translator=translator_for(workspace))


def preview(workspace: Workspace, attempt: Attempt, progress: Progress) -> Attempt:
    """Takes the study as far as it goes, and writes nothing. What stops it is its `obstacle`."""
    currency = workspace.settings.currency
    attempt.translator = attempt.translator or translator_for(workspace)
    try:
        with open_database(workspace.address, progress, create=False) as database:
            run.clean(attempt, database, currency, progress)
            with rows.snapshot(database):
                attempt.plan = run.compare(attempt, database, currency, progress)
    except Refusal as obstacle:
        attempt.obstacle = obstacle
    return attempt


def first_look(attempt: Attempt, progress: Progress) -> Table | None:
    """The start of a large text file, to show while the rest is read.

    It concludes and asks nothing, since the rest may say otherwise.
    """
    if len(attempt.upload.chunks) < 2 or not (start := text_start(unpack(attempt.upload.chunks[:1]))):
        return None
    look = Attempt(Upload.of(attempt.upload.name, "", start), replace(attempt.recipe, name=NO_RECIPE))
    with suppress(Refusal), empty_database() as database:
        return run.read(look, database, progress)
    return None


def import_source(
    workspace: Workspace,
    source: Source,
    recipe: Recipe,
    progress: Progress,
    *,
    dry_run: bool = False,
    save_as: str | None = None,
    unwatched: bool = False,
) -> Run:
    """A whole import with nobody to ask: a question is a refusal.

    Where nobody even reads the result, it is `unwatched`, and whatever is not routine is set aside.
    """
    run, currency = _new_run(source.name, recipe), workspace.settings.currency
    with ending(workspace, run, record=not dry_run):
        attempt = begin(workspace, source, recipe, progress)
        attempt.unwatched = unwatched
        with (
            nullcontext() if dry_run else _saving_rows(workspace, run, attempt),
            open_database(workspace.address, progress, create=not dry_run) as database,
            _setting_aside(run, attempt, database, progress),
        ):
            try:
                run.clean(attempt, database, currency, progress)
            finally:
                _describe(run, attempt)
            with rows.snapshot(database) if dry_run else _turn(workspace, run, database, progress):
                plan = attempt.plan = run.compare(attempt, database, currency, progress)
                if unwatched:
                    certainty.check(attempt, plan)
                if dry_run:
                    _take_plan(run, plan, Status.DRY_RUN)
                else:
                    _load(workspace, run, attempt, plan, database, progress, save_as)
    return run


def load_reviewed(
    workspace: Workspace, attempt: Attempt, progress: Progress, save_as: str | None = None
) -> Run | Attempt:
    """Loads exactly the plan that was shown.

    If the data has changed since, nothing is written, and the result is the new plan's study.
    """
    assert attempt.plan is not None
    run = _new_run(attempt.upload.name, attempt.recipe)
    _describe(run, attempt)
    with (
        ending(workspace, run, record=True),
        _saving_rows(workspace, run, attempt),
        open_database(workspace.address, progress, create=True) as database,
        _turn(workspace, run, database, progress),
    ):
        try:
            plan = run.compare(attempt, database, workspace.settings.currency, progress)
        except Asked as question:
            runs.forget(database, run)
            return replace(attempt, plan=None, obstacle=question)
        if plan.digest != attempt.plan.digest:
            runs.forget(database, run)
            return replace(attempt, plan=plan)
        _load(workspace, run, attempt, plan, database, progress, save_as)
    return run


def _new_run(source: str, recipe: Recipe) -> Run:
    return replace(new_run(source, recipe.kind), recipe=recipe.to_json())


def _describe(run: Run, attempt: Attempt) -> None:
    run.source_hash, run.recipe = attempt.upload.hash, attempt.recipe.to_json()
    run.kind = attempt.kind.name if attempt.kind else run.kind
    run.headers = list(attempt.table.headers) if attempt.table is not None else []
    run.notes = [str(conclusion.text) for conclusion in attempt.conclusions]
    if attempt.document and attempt.table is not None:
        run.sheet = [sheet.name for sheet in attempt.document.sheets].index(attempt.table.sheet.name)
    run.dated = attempt.dated.latest if attempt.dated else None
    if attempt.batch is not None:
        run.columns = dict(attempt.batch.columns)


def _take_plan(run: Run, plan: Plan, status: Status) -> None:
    run.counts, run.problems, run.changes = plan.counts, plan.problems(), plan.changes()
    run.removals, run.sources = plan.removals(), plan.batch.reports.get(SOURCES, {})
    run.status = Status.REFUSED if plan.all_held else status
    run.message = str(Message(_ALL_HELD)) if plan.all_held else ""
    run.stop_clock()


@contextmanager
def _turn(
    workspace: Workspace, run: Run, database: pw.Database, progress: Progress
) -> Iterator[None]:
    """Holds the writer lock, with the run recorded as running.

    The lock is taken twice because on a server it is a transaction, and the record has to be
    committed to outlive a kill.
    """
    with writer_lock(database, progress):
        backups.keep_daily(workspace, database, progress)
        runs.mark_interrupted(database)
        runs.save(database, run)
    with writer_lock(database, progress):
        runs.resume(database, run)
        yield


def _load(
    workspace: Workspace,
    run: Run,
    attempt: Attempt,
    plan: Plan,
    database: pw.Database,
    progress: Progress,
    save_as: str | None,
) -> None:
    run_id = run.id
    assert run_id is not None

    def write_backup() -> None:
        if not plan.all_held:
            run_files.write_backup(workspace, run, plan, progress.unseen())

    with database.atomic():
        # The cleaned rows reach the disk even if the load fails, and it commits only if they do.
        with threads.meanwhile(write_backup):
            run.load(attempt, plan, run_id, database, progress)
            if plan.counts.unchanged:
                run.keys_hash = originals.keep_keys(database, plan.accepted_keys, progress)
            progress.step(_("Saving the backup"))
        if save_as and not plan.all_held:
            recipe_changes.save_with_run(database, to_save(attempt, save_as), run_id)
        progress.check()
        _take_plan(run, plan, Status.LOADED)
        run_files.write_log(workspace, run, plan)
        runs.save(database, run)
        run_archive.make_room(workspace, database)


@contextmanager
def _setting_aside(
    run: Run, attempt: Attempt, database: pw.Database, progress: Progress
) -> Iterator[None]:
    """Keeps a file that a person could go on with, so that any counter can open it."""
    try:
        yield
    except Refusal as refusal:
        if attempt.unwatched and attempt.document and not isinstance(refusal, Failure):
            with writer_lock(database, progress), database.atomic():
                originals.keep(database, attempt.upload.hash, attempt.upload.chunks, progress)
            run.set_aside = True
            raise Refusal(refusal.code, refusal.message) from refusal  # with no options to type
        raise


@contextmanager
def _saving_rows(workspace: Workspace, run: Run, attempt: Attempt) -> Iterator[None]:
    """Sees that the cleaned rows are on disk when the database fails before the load begins."""
    try:
        yield
    except Failure:
        if not run.backup:
            with suppress(Refusal):
                plan = attempt.plan or _plan_alone(workspace, run, attempt)
                run_files.write_backup(workspace, run, plan, Progress())
        raise


def _plan_alone(workspace: Workspace, run: Run, attempt: Attempt) -> Plan:
    alone, progress = Attempt(attempt.upload, attempt.recipe), Progress()
    with empty_database() as database:
        run.clean(alone, database, workspace.settings.currency, progress)
        plan = run.compare(alone, database, workspace.settings.currency, progress)
    _describe(run, alone)
    run.notes.append(_("The rows were cleaned without the database's recipes and products."))
    return plan
