"""An import from top to bottom: read, map, clean, check, compare, load.

The wizard's preview and a dry run take this same path, and stop before `load`.
"""

import datetime
from dataclasses import replace
from functools import partial

import peewee as pw

from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.keys import KEY
from huellitas_desktop.core.plan import Outcome, Plan
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.rule import Context, Stage
from huellitas_desktop.kinds.products import PRODUCTS
from huellitas_desktop.pipeline import cleaning, columns, lexicon, merging, repeats, sheets, values
from huellitas_desktop.pipeline.doubts import check_columns
from huellitas_desktop.pipeline.recognition import recognise
from huellitas_desktop.pipeline.study import Study, Upload
from huellitas_desktop.readers import read_document
from huellitas_desktop.store import originals, rows, runs


def context_for(study: Study, database: pw.Database, shop_currency: str) -> Context:
    catalogue = partial(
        rows.everything, database, PRODUCTS, ("sku", "barcode", "name", "variant", "brand")
    )
    return Context(study.recipe, shop_currency, datetime.date.today(), catalogue)


def clean(study: Study, context: Context, progress: Progress) -> Batch:
    """All that needs no database. The study keeps what was reached if a question stops it."""
    recipe, notes = study.recipe, study.conclusions
    judge = lexicon.header_judge(recipe)

    progress.step(_("Reading the file"))
    study.document = study.document or read_document(study.upload.data, recipe, judge, progress)
    study.table = sheets.choose_table(study.document, recipe, judge, notes)
    sheets.check_table(study.document, study.table, recipe, judge)

    progress.step(_("Matching the columns"))
    study.kind = recognise(study.table, recipe, notes)
    study.columns = columns.map_columns(study.table, study.kind, recipe)
    check_columns(study.table, study.kind, study.columns, recipe, notes)

    progress.step(_("Cleaning"))
    batch = cleaning.gather(study.table, study.kind, study.columns, recipe)
    batch = cleaning.apply_rules(batch, Stage.TEXT, context, progress, study.columns.rules)
    batch = values.read_values(batch, study.columns, context, notes, progress)
    study.batch = cleaning.apply_rules(batch, Stage.VALUES, context, progress)
    return study.batch


def compare(batch: Batch, database: pw.Database, context: Context, progress: Progress) -> Plan:
    """Reads the database and writes nothing."""
    progress.step(_("Comparing with the database"))
    batch = cleaning.apply_rules(batch, Stage.IDENTITY, context, progress)
    batch = repeats.assign_keys(batch, context.recipe)
    batch = replace(batch, stored=rows.beside(database, batch.kind, batch[KEY], progress))
    batch = merging.restrict(batch, context.recipe)
    batch = cleaning.apply_rules(batch, Stage.STORED, context, progress)
    return merging.make_plan(batch, context.recipe)


def load(
    plan: Plan, upload: Upload, run_id: int, database: pw.Database, progress: Progress
) -> None:
    """The caller holds the writer lock and a transaction."""
    originals.keep(database, upload.hash, upload.data, progress)
    for write, outcome in ((rows.add, Outcome.ADDED), (rows.replace, Outcome.UPDATED)):
        write(database, plan.kind, plan.in_key_order(outcome), run_id, progress)
    runs.save_left_out(database, run_id, plan, progress)
    runs.save_trail(database, run_id, plan)
