"""An import from top to bottom: read, map, clean, check, compare, load.

The wizard's preview and a dry run take this same path, and stop before `load`.
"""

import datetime
from dataclasses import replace

import numpy as np
import peewee as pw

from huellitas_desktop.values import columns as col
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.importing.plan import Outcome
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Stage
from huellitas_desktop.tables.table import Table
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.importing.run import amending
from huellitas_desktop.importing.rules import cleaning
from huellitas_desktop.importing.mapping import matching
from huellitas_desktop.importing.parse import dating
from huellitas_desktop.importing import lexicon
from huellitas_desktop.importing.compare import merging
from huellitas_desktop.importing.compare import older
from huellitas_desktop.shop.sales import overlap
from huellitas_desktop.importing.recipe import choosing
from huellitas_desktop.importing.run import reliance
from huellitas_desktop.importing.compare import reloads
from huellitas_desktop.importing.compare import repeats
from huellitas_desktop.importing.locate import sheets
from huellitas_desktop.shop.suppliers import price_list
from huellitas_desktop.importing.parse import cells
from huellitas_desktop.importing.mapping.doubts import check_columns
from huellitas_desktop.pipeline.lookups import DatabaseLookups
from huellitas_desktop.importing.recipe.saved import check_rules
from huellitas_desktop.importing.mapping.recognition import recognise
from huellitas_desktop.importing.attempt import Attempt
from huellitas_desktop.store.records import originals
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records import runs
from huellitas_desktop.store.records import translations


def read(attempt: Attempt, database: pw.Database, progress: Progress) -> Table:
    progress.step(_("Reading the file"))
    choosing.adopt(attempt, database, progress)
    assert attempt.document is not None
    judge = lexicon.header_judge(attempt.recipe)
    return sheets.choose_table(attempt.document, attempt.recipe, judge, attempt.conclusions)


def clean(attempt: Attempt, database: pw.Database, shop_currency: str, progress: Progress) -> None:
    """All that does not depend on stored rows. If a question stops it, the study shows how far."""
    attempt.table = read(attempt, database, progress)
    assert attempt.document is not None
    notes, judge = attempt.conclusions, lexicon.header_judge(attempt.recipe)
    sheets.check_table(attempt.document, attempt.table, attempt.recipe, judge)

    progress.step(_("Matching the columns"))
    attempt.table.tidy_all()
    attempt.kind = recognise(attempt.table, attempt.recipe, notes)
    if not attempt.recipe.amendment and attempt.recipe.only_lines is None:
        notes += reloads.mention(attempt, database)
    context = _context(attempt, database, shop_currency, progress)
    recipe = context.recipe
    check_rules(recipe, attempt.kind)
    found = attempt.columns = matching.map_columns(attempt.table, attempt.kind, recipe)
    if (
        attempt.attended
        and attempt.kind is PRODUCTS
        and recipe.supplier is None
        and found.may_be_a_list
    ):
        price_list.ask_whose()
    check_columns(attempt.table, attempt.kind, found, recipe, notes)

    progress.step(_("Cleaning"))
    batch = cleaning.gather(attempt.table, attempt.kind, found, recipe)
    batch = attempt.text = cleaning.apply_rules(batch, Stage.TEXT, context, progress, found.rules)
    batch = cells.read_values(batch, found, context, notes, progress)
    attempt.batch = cleaning.apply_rules(batch, Stage.VALUES, context, progress, found.rules)
    attempt.dated = dating.stated_date(attempt.upload.name, attempt.batch, recipe, context.today, notes)


def compare(attempt: Attempt, database: pw.Database, shop_currency: str, progress: Progress) -> Plan:
    """Reads the database and writes nothing."""
    assert attempt.batch is not None
    progress.step(_("Comparing with the database"))
    context = _context(attempt, database, shop_currency, progress)
    recipe, kind = context.recipe, attempt.batch.kind
    batch = cleaning.apply_rules(attempt.batch, Stage.IDENTITY, context, progress)
    if recipe.amendment:
        batch, gone = amending.retarget(batch, recipe.amendment, database, progress)
    else:
        batch = repeats.assign_keys(batch, recipe)
    batch = replace(batch, stored=rows.for_keys(database, kind, batch[KEY], progress))
    if not recipe.amendment:
        batch, gone = overlap.settle(batch, recipe, attempt.upload.hash, database, progress)
        batch = reloads.hold_changed(batch, attempt.recipe, attempt.upload.hash, database)
    batch = merging.restrict(batch, recipe)
    batch = cleaning.apply_rules(batch, Stage.STORED, context, progress)
    batch = cleaning.apply_rules(batch, Stage.CHECKS, context, progress)
    if recipe.only_lines is not None:
        batch = batch.take(np.isin(batch.lines, recipe.only_lines))
    if batch.held.any() and not batch.sound.any():
        gone = gone[:0]  # nothing is removed in favour of rows that do not load
    removed = rows.for_keys(database, kind, gone, progress).assign(**{KEY: gone})
    plan = merging.make_plan(batch, recipe, removed[col.filled(removed["run_id"])])
    return older.protect_newer(plan, attempt, context, database, progress)


def load(attempt: Attempt, plan: Plan, run_id: int, database: pw.Database, progress: Progress) -> None:
    """The caller holds the writer lock and a transaction."""
    earlier = reliance.relied_on(plan, attempt.recipe, attempt.upload.hash, database)
    originals.keep(database, attempt.upload.hash, attempt.upload.chunks, progress)
    rows.remove(database, plan.kind, plan.removed[KEY], run_id, progress)
    for write, outcome, label in (
        (rows.add, Outcome.ADDED, _("Adding rows")),
        (rows.replace, Outcome.UPDATED, _("Updating rows")),
    ):
        write(database, plan.kind, plan.in_key_order(label, progress, outcome), run_id)
    if attempt.recipe.amendment and plan.kind.has_lines:
        amending.close_gaps(plan, run_id, database, progress)
    price_list.remember_links(plan, attempt.recipe, run_id, database, progress)
    if attempt.translator:
        translations.keep(database, attempt.translator.learned, attempt.translator.service)
    runs.save_left_out(database, run_id, plan, progress)
    runs.save_trail(database, run_id, plan, earlier)


def _context(attempt: Attempt, database: pw.Database, currency: str, progress: Progress) -> Context:
    assert attempt.kind is not None
    lookups = DatabaseLookups(database, attempt.translator, progress)
    recipe = price_list.for_kind(attempt.recipe, attempt.kind)
    return Context(recipe, currency, datetime.date.today(), lookups, attempt.attended)
