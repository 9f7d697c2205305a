"""Previews a file, loads it, and records the run however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace

import peewee as pw

from huellitas_desktop import pipeline
from huellitas_desktop.core import threads
from huellitas_desktop.core.batch import SOURCES
from huellitas_desktop.core.errors import Failure, Refusal
from huellitas_desktop.core.i18n import N_, Message, _
from huellitas_desktop.core.packed import unpack
from huellitas_desktop.core.plan import Plan
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.question import Asked
from huellitas_desktop.core.recipe import NO_RECIPE, Recipe
from huellitas_desktop.core.run import Run, Status
from huellitas_desktop.core.table import Table
from huellitas_desktop.pipeline import certainty
from huellitas_desktop.pipeline.recipes import to_save
from huellitas_desktop.pipeline.study import Study, Upload
from huellitas_desktop.readers import text_start
from huellitas_desktop.services import backups, recipe_changes, run_archive, run_files
from huellitas_desktop.services.recording import ending, new_run
from huellitas_desktop.services.settings import Workspace
from huellitas_desktop.services.translating import translator_for
from huellitas_desktop.sources import Source
from huellitas_desktop.store import originals, rows, runs
from huellitas_desktop.store.connection import empty_database, open_database
from huellitas_desktop.store.lock import writer_lock

_ALL_HELD = N_("Every row was held, so nothing was loaded. Correct the rows and import again.")


def begin(
    workspace: Workspace,
    source: Source,
    recipe: Recipe,
    progress: Progress,
    *,
    attended: bool = False,
) -> Study:
    upload = Upload.of(source.name, source.folder, source.fetch(progress))
    return Study(upload, recipe, attended=attended, translator=translator_for(workspace))


def preview(workspace: Workspace, study: Study, progress: Progress) -> Study:
    """Takes the study as far as it goes, and writes nothing. What stops it is its `obstacle`."""
    currency = workspace.settings.currency
    study.translator = study.translator or translator_for(workspace)
    try:
        with open_database(workspace.address, progress, create=False) as database:
            pipeline.clean(study, database, currency, progress)
            with rows.snapshot(database):
                study.plan = pipeline.compare(study, database, currency, progress)
    except Refusal as obstacle:
        study.obstacle = obstacle
    return study


def first_look(study: Study, progress: Progress) -> Table | None:
    """The start of a large text file, to show while the rest is read.

    It concludes and asks nothing, since the rest may say otherwise.
    """
    if len(study.upload.chunks) < 2 or not (start := text_start(unpack(study.upload.chunks[:1]))):
        return None
    look = Study(Upload.of(study.upload.name, "", start), replace(study.recipe, name=NO_RECIPE))
    with suppress(Refusal), empty_database() as database:
        return pipeline.read(look, database, progress)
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
        study = begin(workspace, source, recipe, progress)
        study.unwatched = unwatched
        with (
            nullcontext() if dry_run else _saving_rows(workspace, run, study),
            open_database(workspace.address, progress, create=not dry_run) as database,
            _setting_aside(run, study, database, progress),
        ):
            try:
                pipeline.clean(study, database, currency, progress)
            finally:
                _describe(run, study)
            with rows.snapshot(database) if dry_run else _turn(workspace, run, database, progress):
                plan = study.plan = pipeline.compare(study, database, currency, progress)
                if unwatched:
                    certainty.check(study, plan)
                if dry_run:
                    _take_plan(run, plan, Status.DRY_RUN)
                else:
                    _load(workspace, run, study, plan, database, progress, save_as)
    return run


def load_reviewed(
    workspace: Workspace, study: Study, progress: Progress, save_as: str | None = None
) -> Run | Study:
    """Loads exactly the plan that was shown.

    If the data has changed since, nothing is written, and the result is the new plan's study.
    """
    assert study.plan is not None
    run = _new_run(study.upload.name, study.recipe)
    _describe(run, study)
    with (
        ending(workspace, run, record=True),
        _saving_rows(workspace, run, study),
        open_database(workspace.address, progress, create=True) as database,
        _turn(workspace, run, database, progress),
    ):
        try:
            plan = pipeline.compare(study, database, workspace.settings.currency, progress)
        except Asked as question:
            runs.forget(database, run)
            return replace(study, plan=None, obstacle=question)
        if plan.digest != study.plan.digest:
            runs.forget(database, run)
            return replace(study, plan=plan)
        _load(workspace, run, study, plan, database, progress, save_as)
    return run


def _new_run(source: str, recipe: Recipe) -> Run:
    return replace(new_run(source, recipe.kind), recipe=recipe.to_json())


def _describe(run: Run, study: Study) -> None:
    run.source_hash, run.recipe = study.upload.hash, study.recipe.to_json()
    run.kind = study.kind.name if study.kind else run.kind
    run.headers = list(study.table.headers) if study.table is not None else []
    run.notes = [str(conclusion.text) for conclusion in study.conclusions]
    if study.document and study.table is not None:
        run.sheet = [sheet.name for sheet in study.document.sheets].index(study.table.sheet.name)
    run.dated = study.dated.latest if study.dated else None
    if study.batch is not None:
        run.columns = dict(study.batch.columns)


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
    study: Study,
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
            pipeline.load(study, plan, run_id, database, progress)
            if plan.counts.unchanged:
                run.keys_hash = originals.keep_keys(database, plan.accepted_keys, progress)
            progress.step(_("Saving the backup"))
        if save_as and not plan.all_held:
            recipe_changes.save_with_run(database, to_save(study, save_as), run_id)
        progress.check()
        _take_plan(run, plan, Status.LOADED)
        run_files.write_log(workspace, run, plan)
        runs.save(database, run)
        run_archive.make_room(workspace, database)


@contextmanager
def _setting_aside(
    run: Run, study: Study, database: pw.Database, progress: Progress
) -> Iterator[None]:
    """Keeps a file that a person could go on with, so that any counter can open it."""
    try:
        yield
    except Refusal as refusal:
        if study.unwatched and study.document and not isinstance(refusal, Failure):
            with writer_lock(database, progress), database.atomic():
                originals.keep(database, study.upload.hash, study.upload.chunks, progress)
            run.set_aside = True
            raise Refusal(refusal.code, refusal.message) from refusal  # with no options to type
        raise


@contextmanager
def _saving_rows(workspace: Workspace, run: Run, study: Study) -> Iterator[None]:
    """Sees that the cleaned rows are on disk when the database fails before the load begins."""
    try:
        yield
    except Failure:
        if not run.backup:
            with suppress(Refusal):
                plan = study.plan or _plan_alone(workspace, run, study)
                run_files.write_backup(workspace, run, plan, Progress())
        raise


def _plan_alone(workspace: Workspace, run: Run, study: Study) -> Plan:
    alone, progress = Study(study.upload, study.recipe), Progress()
    with empty_database() as database:
        pipeline.clean(alone, database, workspace.settings.currency, progress)
        plan = pipeline.compare(alone, database, workspace.settings.currency, progress)
    _describe(run, alone)
    run.notes.append(_("The rows were cleaned without the database's recipes and products."))
    return plan
