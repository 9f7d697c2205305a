"""The earlier runs that a load builds on, which can be undone only together with it."""

import peewee as pw

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import keys
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.importing.recipe.recipe import Overlap
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.shop.catalogue.links import LINKS
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.sales.overlap import store_days
from huellitas_desktop.store.data import journal
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records import runs


def relied_on(plan: Plan, recipe: Recipe, source_hash: str, database: pw.Database) -> set[int]:
    """Asked before anything is written."""
    found = set(plan.matched_runs)
    if recipe.only_lines is not None:  # it finishes what they began
        found |= {run_id for run_id, _recipe in runs.loads_of(database, source_hash, plan.kind)}
    if plan.kind is PRODUCTS and not recipe.amendment:
        found |= _whose_links(plan, recipe, database)
    if plan.kind.keyed_by_content_without and not recipe.amendment:
        found |= _who_cleared_its_days(plan, recipe, database)
    return found


def _whose_links(plan: Plan, recipe: Recipe, database: pw.Database) -> set[int]:
    batch = plan.batch
    by_link = col.mask(batch[keys.LINKED]) | col.mask(batch[keys.ALIAS] != batch["sku"])
    skus = batch["sku"][by_link & plan.accepted]
    merged = batch[keys.ALIAS][batch.rows_for(problem.MERGED)]
    if skus.empty and merged.empty:
        return set()
    links = rows.everything(database, LINKS, ("run_id", "supplier", "code", "sku"))
    suppliers = col.map_distinct(links["supplier"], keys.plain_name)
    theirs = col.mask(suppliers == keys.plain_name(recipe.supplier or ""))
    used = col.among(links["sku"], skus) | col.among(links["code"], merged)
    return set(links["run_id"][theirs & used].tolist())


def _who_cleared_its_days(plan: Plan, recipe: Recipe, database: pw.Database) -> set[int]:
    """Lines that they removed would otherwise return to days of which this file is the whole."""
    removers = runs.that_removed(database, plan.kind)
    if not removers:
        return set()
    unnumbered = ~col.filled(plan.rows[plan.kind.keyed_by_content_without or ""])
    whole = plan.accepted & (unnumbered | (recipe.overlap is Overlap.REPLACE))
    days = store_days(plan.rows[whole])
    return {
        run_id
        for run_id in removers
        if col.among(store_days(journal.replaced_by(database, plan.kind, run_id)), days).any()
    }
