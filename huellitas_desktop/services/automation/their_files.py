"""Writes our prices into a copy of a till's or a web shop's own export."""

from dataclasses import replace
from pathlib import Path

from huellitas_desktop.base import files
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing import run as stages
from huellitas_desktop.importing.answers import NO_RECIPE, OUR_CATALOGUE
from huellitas_desktop.importing.attempt import Attempt, Upload
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.publishing.their_file.plan import Written, check_tax, with_our_figures
from huellitas_desktop.services.data.figures import latest_ledger
from huellitas_desktop.services.history import recording
from huellitas_desktop.services.workspace.settings import Workspace, desk_in
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.database import open_database, open_snapshot
from huellitas_desktop.shop.kinds import THEIR_FILE
from huellitas_desktop.sources.file import FileSource
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables.run import Run, Status


def prepare(
    workspace: Workspace, source: Path, answers: Recipe, with_stock: bool, progress: Progress
) -> Written:
    """A question about the file is raised. No recipe's rules change its amounts."""
    data = FileSource(source).fetch(progress)
    recipe = replace(answers, name=NO_RECIPE, kind=PRODUCTS.name, supplier=OUR_CATALOGUE)
    with open_snapshot(workspace.address, progress) as database:
        desk = desk_in(workspace, database, progress)
        attempt, batch = stages.identified(
            Attempt(Upload.of(source.name, "", [data]), recipe), desk.surroundings
        )
        products = rows.everything(
            database,
            PRODUCTS,
            ["product_id", "sku", "name", "price", "currency", "price_estimated"],
        )
        by_store, untaxed = False, check_tax(batch, answers)
        if with_stock:
            ledger = latest_ledger(workspace, database)
            on_hand, by_store = ledger.known_on_hand(products["product_id"]), len(ledger.stores) > 1
            products = products.assign(stock=on_hand.clip(lower=0))
    assert attempt.document is not None
    names = ["price", "stock"] if with_stock else ["price"]
    note = _("“{column}” stays as it is, so it no longer agrees with the prices that change.")
    return replace(
        with_our_figures(data, attempt.document, batch, products, names, by_store),
        notes=tuple(note.format(column=one) for one in untaxed),
    )


def publish(
    workspace: Workspace,
    source: Path,
    target: Path | None,
    answers: Recipe,
    with_stock: bool,
    progress: Progress,
) -> Run:
    """With no target it is a dry run."""
    run = recording.new_run(source.name, THEIR_FILE.name)
    with recording.ending(workspace, run, record=target is not None):
        if target and target.exists() and source.exists() and target.samefile(source):
            raise Refusal(
                "same-file", Message(N_("Choose another name, so that the original stays."))
            )
        found = prepare(workspace, source, answers, with_stock, progress)
        run.notes += found.notes
        if target:
            with files.writing(target) as partial:
                partial.write_bytes(found.data)
            run.notes.append(_("Written to {path}").format(path=target))
        run.counts, run.changes, run.problems = found.counts, found.changes, found.problems
        run.status = Status.LOADED if target else Status.DRY_RUN
        run.stop_clock()
        if target:
            with open_database(workspace.address, progress, create=True) as database:
                recording.finish(workspace, database, run)
    return run
