"""An import from top to bottom: read, map, clean, check, compare, load.

The wizard's preview and a dry run take this same path, and stop before `load`.
"""

import datetime
from dataclasses import replace

import numpy as np
import peewee as pw

from huellitas_desktop.core import columns as col
from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.keys import KEY
from huellitas_desktop.core.plan import Outcome, Plan
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.rule import Context, Stage
from huellitas_desktop.core.table import Table
from huellitas_desktop.kinds.products import PRODUCTS
from huellitas_desktop.pipeline import (
    amending,
    cleaning,
    columns,
    dating,
    lexicon,
    merging,
    older,
    overlap,
    recipes,
    reliance,
    reloads,
    repeats,
    sheets,
    suppliers,
    values,
)
from huellitas_desktop.pipeline.doubts import check_columns
from huellitas_desktop.pipeline.lookups import DatabaseLookups
from huellitas_desktop.pipeline.recipe_file import check_rules
from huellitas_desktop.pipeline.recognition import recognise
from huellitas_desktop.pipeline.study import Study
from huellitas_desktop.store import originals, rows, runs, translations


def read(study: Study, database: pw.Database, progress: Progress) -> Table:
    progress.step(_("Reading the file"))
    recipes.adopt(study, database, progress)
    assert study.document is not None
    judge = lexicon.header_judge(study.recipe)
    return sheets.choose_table(study.document, study.recipe, judge, study.conclusions)


def clean(study: Study, database: pw.Database, shop_currency: str, progress: Progress) -> None:
    """All that does not depend on stored rows. If a question stops it, the study shows how far."""
    study.table = read(study, database, progress)
    assert study.document is not None
    notes, judge = study.conclusions, lexicon.header_judge(study.recipe)
    sheets.check_table(study.document, study.table, study.recipe, judge)

    progress.step(_("Matching the columns"))
    study.table.tidy_all()
    study.kind = recognise(study.table, study.recipe, notes)
    if not study.recipe.amendment and study.recipe.only_lines is None:
        notes += reloads.mention(study, database)
    context = _context(study, database, shop_currency, progress)
    recipe = context.recipe
    check_rules(recipe, study.kind)
    found = study.columns = columns.map_columns(study.table, study.kind, recipe)
    if (
        study.attended
        and study.kind is PRODUCTS
        and recipe.supplier is None
        and found.may_be_a_list
    ):
        suppliers.ask_whose()
    check_columns(study.table, study.kind, found, recipe, notes)

    progress.step(_("Cleaning"))
    batch = cleaning.gather(study.table, study.kind, found, recipe)
    batch = study.text = cleaning.apply_rules(batch, Stage.TEXT, context, progress, found.rules)
    batch = values.read_values(batch, found, context, notes, progress)
    study.batch = cleaning.apply_rules(batch, Stage.VALUES, context, progress, found.rules)
    study.dated = dating.stated_date(study.upload.name, study.batch, recipe, context.today, notes)


def compare(study: Study, database: pw.Database, shop_currency: str, progress: Progress) -> Plan:
    """Reads the database and writes nothing."""
    assert study.batch is not None
    progress.step(_("Comparing with the database"))
    context = _context(study, database, shop_currency, progress)
    recipe, kind = context.recipe, study.batch.kind
    batch = cleaning.apply_rules(study.batch, Stage.IDENTITY, context, progress)
    if recipe.amendment:
        batch, gone = amending.retarget(batch, recipe.amendment, database, progress)
    else:
        batch = repeats.assign_keys(batch, recipe)
    batch = replace(batch, stored=rows.beside(database, kind, batch[KEY], progress))
    if not recipe.amendment:
        batch, gone = overlap.settle(batch, recipe, study.upload.hash, database, progress)
        batch = reloads.hold_changed(batch, study.recipe, study.upload.hash, database)
    batch = merging.restrict(batch, recipe)
    batch = cleaning.apply_rules(batch, Stage.STORED, context, progress)
    batch = cleaning.apply_rules(batch, Stage.CHECKS, context, progress)
    if recipe.only_lines is not None:
        batch = batch.take(np.isin(batch.lines, recipe.only_lines))
    if batch.held.any() and not batch.sound.any():
        gone = gone[:0]  # nothing is removed in favour of rows that do not load
    removed = rows.beside(database, kind, gone, progress).assign(**{KEY: gone})
    plan = merging.make_plan(batch, recipe, removed[col.filled(removed["run_id"])])
    return older.protect_newer(plan, study, context, database, progress)


def load(study: Study, plan: Plan, run_id: int, database: pw.Database, progress: Progress) -> None:
    """The caller holds the writer lock and a transaction."""
    earlier = reliance.relied_on(plan, study.recipe, study.upload.hash, database)
    originals.keep(database, study.upload.hash, study.upload.chunks, progress)
    rows.remove(database, plan.kind, plan.removed[KEY], run_id, progress)
    for write, outcome, label in (
        (rows.add, Outcome.ADDED, _("Adding rows")),
        (rows.replace, Outcome.UPDATED, _("Updating rows")),
    ):
        write(database, plan.kind, plan.in_key_order(label, progress, outcome), run_id)
    if study.recipe.amendment and plan.kind.has_lines:
        amending.close_gaps(plan, run_id, database, progress)
    suppliers.remember_links(plan, study.recipe, run_id, database, progress)
    if study.translator:
        translations.keep(database, study.translator.learned, study.translator.service)
    runs.save_left_out(database, run_id, plan, progress)
    runs.save_trail(database, run_id, plan, earlier)


def _context(study: Study, database: pw.Database, currency: str, progress: Progress) -> Context:
    assert study.kind is not None
    lookups = DatabaseLookups(database, study.translator, progress)
    recipe = suppliers.for_kind(study.recipe, study.kind)
    return Context(recipe, currency, datetime.date.today(), lookups, study.attended)
