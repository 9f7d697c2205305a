"""Notes under a table, which have figures of their own."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import FOOTNOTE, TOTALS_LINE
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.importing.rules.rows.sections import after_gap
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.text import fold

_MOST_NOTES = 12


@dataclass(frozen=True)
class Footnotes(Rule):
    name = "footnotes"
    stage = Stage.TEXT
    for_own_exports = False
    template = N_("Leave out notes under the table")

    def apply(self, batch: Batch, context: Context) -> Batch:
        notes, parts = batch.nowhere(), batch.table.places.positions(batch.lines)
        if not context.recipe.keep_all_lines and "name" in batch.kind.names:
            starts = np.flatnonzero(np.diff(parts, prepend=-1))
            for start, end in zip(starts.tolist(), [*starts[1:].tolist(), len(batch)], strict=True):
                rows = slice(max(start, end - 300), end)
                notes[rows] = _at_the_foot(batch, rows)
        if batch.table.sheet.is_prose and not context.recipe.keep_all_lines:
            names = col.map_distinct(batch.table.first_cell, fold)
            notes |= col.matches(names, vocabulary("values")["remarks"])
        return batch.flag(FOOTNOTE, notes & ~batch.was_edited)


def _at_the_foot(batch: Batch, rows: slice) -> Mask:
    """The last lines, as far up as they are unlike the rows and begin after a gap."""
    values, table = batch.values.iloc[rows], batch.table
    names = col.first_filled(*(values[name] for name in ("name", "description") if name in values))
    first, aside = table.first_cell.iloc[rows], batch.aside[rows]
    money = [f.name for f in batch.kind.of_type(FieldType.MONEY) if f.name in batch.columns]
    priced = np.any(
        [
            np.zeros(len(values), bool),
            *(col.matches(values[name], r"^\D{0,5}\d[\d\s.,]*\D{0,5}$") for name in money),
        ],
        axis=0,
    )
    coded = col.matches(values["sku"], r"^\S*[^\s0:]$|^\S*[1-9]0+$")
    named, live = col.matches(names, r"\pL"), ~aside
    if live.sum() < 2:
        return np.zeros(len(values), bool)
    is_label = col.matches(first, ":$") | col.matches(names, ":$")
    remarks = vocabulary("values")["remarks"]
    is_remark = col.matches(col.map_distinct(first, fold), remarks)
    is_remark &= ~coded | (batch.kind.has_lines & ~named)
    if batch.kind.has_lines:  # a charge that is rung up as an item has a quantity
        for _at, cells in table.cells.iloc[rows].items():
            is_remark |= col.matches(col.map_distinct(cells, fold), remarks) & ~coded & ~named
        is_remark |= ~coded & ~named & col.matches(values["price"], r"^\D*\pL\pL\pL")
        is_remark &= ~col.matches(values["quantity"], r"\d") & batch.provides("quantity")
    no_item = (
        ~named & ~coded & ~col.filled(values.get("barcode", names)) & (not batch.kind.has_lines)
    )
    sentence = ~named & ~priced & col.matches(first, r"\pL \pL.* \pL")
    certain = is_label | no_item | sentence
    unlike = aside | certain | is_remark | (~priced & ~coded & bool(money))
    start = len(unlike) - int(np.argmin(unlike[::-1])) if not unlike.all() else len(unlike)
    found = np.zeros(len(values), bool)
    if len(values) - start <= _MOST_NOTES:
        apart = np.maximum.accumulate(
            (after_gap(batch)[rows] | batch.rows_for(TOTALS_LINE)[rows])[start:]
        )
        others_are_priced = (
            priced[:start][live[:start]].mean() > 0.9 if live[:start].any() else False
        )
        found[start:] = (certain[start:] & (apart | ~priced[start:])) | (
            apart & (is_remark[start:] | others_are_priced)
        )
        # Under an invoice's lines, its discount and its tax come before the totals line.
        is_foot = batch.kind.has_lines and (apart.any() or not named[start:].any())
        others_are_coded = start > 1 and coded[:start][live[:start]].all()
        found[start:] |= is_remark[start:] & (is_foot or others_are_coded)
    return found
