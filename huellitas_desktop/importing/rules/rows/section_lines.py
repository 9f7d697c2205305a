"""Section titles and notes between the rows."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import SECTION_LINE
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.field_type import FieldType

_DECORATED = r"^[-=*#>_~•]|[:=*<_~]$|--$"


@dataclass(frozen=True)
class SectionLines(Rule):
    name = "section-lines"
    stage = Stage.TEXT
    for_own_exports = False
    template = N_("Leave out section titles and notes")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.recipe.keep_all_lines:
            return batch
        table = batch.table
        alone = (table.filled_cells == 1) & ~batch.was_edited
        full = ~alone & ~batch.aside
        if alone.any() and full.any():
            alone &= col.matches(table.first_cell, r"\pL\pL")
            merged = np.isin(batch.lines, [line for line, _left, _right in table.sheet.spans])
            certain = merged | col.matches(table.first_cell, _DECORATED)
            alone &= certain | ~self._could_be_a_row(batch, full)
        furniture = col.matches(table.first_cell, vocabulary("values")["page_furniture"])
        for field in (
            batch.kind.of_type(FieldType.MONEY, FieldType.QUANTITY) if furniture.any() else ()
        ):
            furniture &= ~col.matches(batch[field.name], r"^\W*\d[\d.,]*$")
        return batch.flag(SECTION_LINE, (alone | (furniture & ~batch.was_edited)) & full.any())

    def _could_be_a_row(self, batch: Batch, full: Mask) -> Mask:
        """Where the lone value is better held or loaded than left out."""
        rows = batch.nowhere()
        for name in batch.columns:
            text = batch[name]
            if batch.kind[name].type is FieldType.CODE and col.filled(text)[full].any():
                rows |= col.filled(text) & self._like_the_other_codes(text, full)
        if "name" not in batch.kind.names:  # it has no items, whose names look like titles
            rows |= col.filled(batch[batch.kind.key[0]]) | col.filled(batch[batch.kind.called[0]])
        named = "name" if "name" in batch.columns else "description"
        if named in batch.columns and not batch.kind.has_lines:
            rows |= col.filled(batch[named]) & ~self._like_a_heading(batch, batch[named], full)
        return rows

    def _like_the_other_codes(self, text: col.Column, full: Mask) -> Mask:
        digits, spaces = col.matches(text, r"\d"), col.matches(text, " ")
        lengths = text.str.len().to_numpy()
        codes = full & col.filled(text)
        unlike = (~digits & (digits[codes].mean() > 0.9)) | (spaces & (spaces[codes].mean() < 0.1))
        return np.asarray(~unlike & (digits | (lengths <= lengths[codes].max() + 2)))

    def _like_a_heading(self, batch: Batch, names: col.Column, full: Mask) -> Mask:
        """A name alone may also be a product with no price: a heading must stand out."""
        capitals = ~col.matches(names, r"\p{Ll}")
        stands_out = capitals & (capitals[full].mean() < 0.5)
        after_gap = np.diff(batch.lines, prepend=batch.table.header_line) > 1
        stands_out |= after_gap & (after_gap[full].mean() < 0.2)
        others_have_more = (batch.table.filled_cells[full] > 2).mean() > 0.9
        return np.asarray(stands_out | (others_have_more and col.filled(batch["sku"])[full].all()))
