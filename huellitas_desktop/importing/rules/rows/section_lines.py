"""Section titles and notes between the rows."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import SECTION_LINE
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.importing.rules.rows.sections import after_gap, sections
from huellitas_desktop.tables.pages import ITEM, TITLE
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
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
        # On a page, words alone are never an item. A price alone is one that lacks its name.
        notes = alone & bool(table.sheet.printed) & ~table.printed_as(ITEM)
        if alone.any() and full.any():
            alone &= col.matches(table.first_cell, r"\pL\pL")
            merged = np.isin(batch.lines, [m.top for m in table.sheet.merges if m.right > m.left])
            certain = merged | col.matches(table.first_cell, _DECORATED) | table.sheet.is_prose
            certain |= table.printed_as(TITLE)
            alone &= certain | ~self._could_be_a_row(batch, full)
        furniture = col.matches(table.first_cell, vocabulary("values")["page_furniture"])
        if furniture.any():
            for field in batch.kind.of_type(FieldType.MONEY, FieldType.QUANTITY):
                furniture &= ~col.matches(batch[field.name], r"^\W*\d[\d.,]*$")
        titles = (alone | _numbered_titles(batch, full)) & ~batch.was_edited & ~batch.aside
        batch = batch.flag(
            SECTION_LINE, (titles | notes | (furniture & ~batch.was_edited)) & full.any()
        )
        if titles.any():
            for column in range(_first_amount(batch), len(table.headers)):
                titles &= ~col.filled(table.text(column)) | _is_named(batch)
        found = sections(batch, titles & ~furniture & full.any())
        return batch.with_fact(found) if found else batch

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
        codes = full & col.filled(text) & ~col.matches(text, ":$")
        codes = codes if codes.any() else full
        unlike = (~digits & (digits[codes].mean() > 0.9)) | (spaces & (spaces[codes].mean() < 0.1))
        return np.asarray(~unlike & (digits | (lengths <= lengths[codes].max() + 2)))

    def _like_a_heading(self, batch: Batch, names: col.Column, full: Mask) -> Mask:
        """A name alone may also be a product with no price: a heading must stand out."""
        capitals = ~col.matches(names, r"\p{Ll}")
        stands_out = capitals & (capitals[full].mean() < 0.5)
        gaps = after_gap(batch)
        stands_out |= gaps & (gaps[full].mean() < 0.2)
        digits = col.matches(names, r"\d")
        # A table that begins with a lone name has titles, and those come before whole rows.
        before_rows = np.append(full[1:], False)
        is_titled = not full[0] and before_rows[:2].any() and (~full & ~batch.aside).sum() > 1
        is_titled = is_titled or bool(batch.table.places.parts[0].title)
        stands_out |= before_rows & ~digits & (is_titled | (digits[full].mean() > 0.8))
        others_have_more = (batch.table.filled_cells[full] > 2).mean() > 0.9
        return np.asarray(stands_out | (others_have_more and col.filled(batch["sku"])[full].all()))


def _numbered_titles(batch: Batch, full: Mask) -> Mask:
    """`01 | BIRDS`, among rows that have longer codes and more cells."""
    two = batch.table.filled_cells == 2
    rows = full & ~two
    if not {"sku"} <= batch.columns.keys() or not two.any() or not rows.any():
        return batch.nowhere()
    names, lengths = _names(batch), batch["sku"].str.len().to_numpy()
    is_short = (lengths > 0) & (lengths < np.percentile(lengths[rows], 5))
    return np.asarray(
        two
        & is_short
        & col.matches(names, r"^\D+$")
        & np.append(rows[1:], False)
        & (two.mean() < 0.4)
    )


def _first_amount(batch: Batch) -> int:
    """A lone text from this column on is a remark about amounts, and no title."""
    columns = (at for name, at in batch.columns.items() if batch.kind[name].type.is_number)
    return min(columns, default=len(batch.table.headers))


def _is_named(batch: Batch) -> Mask:
    return col.filled(_names(batch)) if "name" in batch.kind.names else batch.nowhere()


def _names(batch: Batch) -> Column:
    return col.first_filled(
        *(batch[name] for name in ("name", "description") if name in batch.kind.names)
    )
