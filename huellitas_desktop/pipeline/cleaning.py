"""Makes a batch of a table's mapped columns, and runs rules over it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from huellitas_desktop.core import columns as col
from huellitas_desktop.core import problems
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.columns import Mask
from huellitas_desktop.core.formulas import unguard
from huellitas_desktop.core.kind import FieldType, Kind
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.recipe import Recipe
from huellitas_desktop.core.rule import Context, Rule, Stage
from huellitas_desktop.core.table import Table
from huellitas_desktop.core.text import tidy
from huellitas_desktop.pipeline.columns import ColumnMap
from huellitas_desktop.rules.codes import Codes
from huellitas_desktop.rules.empty_words import EmptyWords
from huellitas_desktop.rules.section_lines import SectionLines
from huellitas_desktop.rules.suspect_text import SuspectText
from huellitas_desktop.rules.total_lines import SumLines, TotalLines

FOR_EVERY_KIND = (TotalLines(), SectionLines(), Codes(), SuspectText(), SumLines())


def gather(table: Table, kind: Kind, found: ColumnMap, recipe: Recipe) -> Batch:
    index = table.cells.index
    columns = {name: found.matches[name].column for name in kind.names if name in found.matches}
    constants = {name: col.repeated(tidy(text), index) for name, text in recipe.constants.items()}
    original = {name: table.cells[column] for name, column in columns.items()} | constants
    values = dict.fromkeys(kind.names, col.repeated("", index))
    values |= {name: table.text(column) for name, column in columns.items()} | constants
    if found.own_export and table.sheet.widths is not None:
        for field in kind.of_type(FieldType.TEXT, FieldType.CODE):
            values[field.name] = unguard(values[field.name])
    before, after = (pd.DataFrame(part, index=index, copy=False) for part in (original, values))
    return _check_shape(Batch(kind, table, columns, before, after, found.own_export), found)


def apply_rules(
    batch: Batch, stage: Stage, context: Context, progress: Progress, first: Sequence[Rule] = ()
) -> Batch:
    words = context.recipe.empty_words
    for rule in (
        *([EmptyWords(words)] if words else []),
        *first,
        *FOR_EVERY_KIND,
        *batch.kind.rules,
    ):
        if rule.stage is stage and (rule.for_own_exports or not batch.own_export):
            progress.check()
            batch = rule.apply(replace(batch, rules=(*batch.rules, rule)), context)
    return batch


def _check_shape(batch: Batch, found: ColumnMap) -> Batch:
    """Holds the rows whose cells may not be under their own headers."""
    table = batch.table
    foreign, above = table.other_table > 0, batch.lines < table.header_line
    starts = col.texts(table.other_table.astype(str).tolist()) if foreign.any() else ""
    batch = batch.flag(problems.OTHER_TABLE, foreign, start=starts)
    batch = batch.flag(problems.ABOVE_HEADER, above)
    shifted = batch.nowhere()
    if table.sheet.widths is not None:
        widths = table.sheet.widths.loc[table.cells.index].to_numpy()
        shifted = _too_many_cells(table, widths, found.used) & ~foreign
        batch = batch.flag(problems.TOO_MANY_CELLS, shifted)
        short = widths <= max(batch.columns.values(), default=0)
        batch = batch.flag(problems.SHORT_LINE, short & ~foreign)
    return replace(batch, unreadable=foreign | above | shifted)


def _too_many_cells(table: Table, widths: col.Integers, used: set[int]) -> Mask:
    usual = int(np.bincount(widths).argmax())
    named = [at for at, header in enumerate(table.headers) if header]
    last = max([*named, *used]) if named else usual - 1
    assert table.sheet.widths is not None
    header_width = table.sheet.widths.get(table.header_line, usual)
    extra = np.zeros(len(table), dtype=bool)
    for column in range(last + 1, len(table.headers)):
        filled = col.filled(table.text(column))
        # The header leaves room for it and most rows fill it: a column that was never named.
        if column < header_width and filled.mean() > 0.5 and not _is_cents(table, column):
            last = column
        else:
            extra |= filled
    # A split value can also push its second half into a last column that is otherwise empty.
    ordinary = widths <= max(usual, header_width)
    in_last = col.filled(table.text(last))
    if ordinary.any() and in_last[ordinary].mean() < 0.5:
        extra |= ~ordinary & in_last
    return extra


def _is_cents(table: Table, column: int) -> bool:
    """Whether the column is what an unquoted `12,50` leaves behind in a comma-separated file."""
    filled = col.filled(table.text(column))
    digits = col.matches(table.text(column), r"^\d{1,3}(\.\d+)?$")
    return bool((digits & col.matches(table.text(column - 1), r"^\W*[\d.]+$"))[filled].all())
