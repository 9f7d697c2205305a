"""Lays each row over the stored one, and gives it its outcome."""

import numpy as np
import pandas as pd

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.values.columns import Column
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.importing.plan import Outcome
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.tables.problem import Severity
from huellitas_desktop.importing.recipe.recipe import Only
from huellitas_desktop.importing.recipe.recipe import Recipe

# Without these a row would not be one, or could not be exported and imported again.
_NEVER_CLEARED = ("sku", "name", "total", "email")


def restrict(batch: Batch, recipe: Recipe) -> Batch:
    if recipe.only is Only.UPDATE:
        return batch.flag(problem.NOT_STORED, batch.is_new & batch.sound)
    if recipe.only is Only.ADD:
        return batch.flag(problem.ALREADY_STORED, ~batch.is_new)
    return batch


def make_plan(batch: Batch, recipe: Recipe, removed: pd.DataFrame) -> Plan:
    kind, is_new = batch.kind, batch.is_new
    rows = {field.name: _merged(batch, field, recipe) for field in kind.fields}
    if recipe.clear_empty:
        for currency in kind.of_type(FieldType.CURRENCY):
            amounts = [col.filled(rows[f.name]) for f in kind.fields if f.currency == currency.name]
            rows[currency.name] = col.emptied(rows[currency.name], ~np.any(amounts, axis=0))
        if "counted_on" in rows:
            rows["counted_on"] = col.emptied(rows["counted_on"], ~col.filled(rows["stock"]))
            rows["price_estimated"] = rows["price_estimated"].where(col.filled(rows["price"]), 0)

    changed = batch.nowhere()
    if not is_new.all():
        for name, values in rows.items():
            changed |= col.differs(batch.stored[name], values)
    outcomes = np.select(
        [
            batch.rows_with(Severity.SKIPPED),
            batch.rows_with(Severity.DUPLICATE),
            batch.held,
            is_new,
            changed,
        ],
        [Outcome.SKIPPED, Outcome.DUPLICATE, Outcome.HELD, Outcome.ADDED, Outcome.UPDATED],
        Outcome.UNCHANGED,
    )
    return Plan(batch, pd.DataFrame({KEY: batch[KEY], **rows}, copy=False), outcomes, removed)


def _merged(batch: Batch, field: Field, recipe: Recipe) -> Column:
    name = field.name
    clearable = name not in _NEVER_CLEARED and field.default is None
    clearable &= field.type is not FieldType.CURRENCY and name != "counted_on"
    clearable &= not recipe.supplier or name == "cost"
    values = batch.merged(name)
    if recipe.clear_empty and clearable and batch.provides(name):
        values = col.emptied(values, ~col.filled(batch[name]))
    return values if field.default is None else values.fillna(field.default)
