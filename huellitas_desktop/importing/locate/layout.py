"""Finds the table on a sheet: its header, and which lines are rows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np
import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.readers import Judge
from huellitas_desktop.importing.answers import NO_HEADER
from huellitas_desktop.importing.profiles import Profiles
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.document import Sheet
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Integers, Mask
from huellitas_desktop.values.text import tidy

_SEARCHED = 100  # lines that are not empty
_FIGURE = re.compile(r"[^\w]{0,4}\d[\d\s.,/:-]*[^\w]{0,3}")


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell))


def find_table(sheet: Sheet, recipe: Recipe, profiles: Profiles) -> Table:
    cells, judge = sheet.cells, profiles.header_judge(recipe)
    has_content = _any_cell(cells, r"[\pL\pN]")  # a line of dashes is an empty line
    if sheet.keyed:
        header_line, headers = NO_HEADER, _row(cells, 0)
        is_row = has_content & (cells.index > 0)
        return Table(
            sheet,
            header_line,
            headers,
            col.rows_where(cells, is_row),
            np.zeros(is_row.sum(), np.int64),
        )

    first = cells.iloc[np.flatnonzero(has_content)[:_SEARCHED]]
    top = {
        line: tuple(map(tidy, row)) for line, row in zip(first.index, first.to_numpy(), strict=True)
    }
    header_line = _find_header(top, judge) if recipe.header_row is None else recipe.header_row
    if header_line != NO_HEADER and header_line not in cells.index[has_content]:
        sentence = N_("Line {line} is empty or past the end, so it cannot be the header.")
        raise Refusal("bad-header-row", Message(sentence, line=header_line))
    headers = _row(cells, header_line) if header_line else ("",) * cells.shape[1]
    is_row = has_content & (cells.index > header_line)
    if recipe.header_row is None:
        is_row |= cells.index.isin(_rows_above(top, header_line))

    other_table = np.zeros(len(cells), dtype=np.int64)
    if header_line and not profiles.is_own_export(headers):
        _follow_other_tables(sheet, headers, is_row, other_table, recipe, profiles, judge)
    # A printed report repeats its title and its header on every page.
    titles = [
        row
        for line, row in top.items()
        if line < header_line and not is_row[cells.index.get_loc(line)]
    ]
    for repeated in (headers, *(row for row in titles if sum(map(bool, row)) > 1)):
        is_row &= ~_same_as(cells, repeated)
    sheet = _fill_sideways(sheet, headers, header_line)
    rows = col.rows_where(sheet.cells, is_row)
    return Table(sheet, header_line, headers, rows, other_table[is_row])


def _row(cells: pd.DataFrame, line: int) -> tuple[str, ...]:
    return tuple(tidy(column.at[line]) for _number, column in cells.items())


def _any_cell(cells: pd.DataFrame, pattern: str) -> Mask:
    found = np.zeros(len(cells), dtype=bool)
    for _number, column in cells.items():
        left = np.flatnonzero(~found)
        found[left] = col.matches(column.iloc[left] if found.any() else column, pattern)
    return found


def _find_header(top: dict[int, tuple[str, ...]], judge: Judge) -> int:
    filled = {line: [cell for cell in row if cell] for line, row in top.items()}
    wide = [len(cells) for cells in filled.values() if len(cells) > 1]
    best, best_score, settled, data_lines = NO_HEADER, 0, False, 0
    for line, cells in filled.items():
        known, figures = judge(cells), sum(map(is_figure, cells))
        is_title = len(cells) == 1 and any(
            len(filled[below]) > 1 for below in filled if below > line
        )
        is_title = is_title and len(wide) * 2 >= len(filled) - list(filled).index(line) - 1
        if known > min(figures, 1) and known > best_score and not is_title:
            labels = sum(cell.endswith(":") for cell in cells)  # "Supplier:", "Date:"
            best, best_score, data_lines = line, known, 0
            settled = known > 1 and not figures and labels in (0, len(cells))
        elif best and figures and len(cells) > 1:
            data_lines += 1
            if settled or data_lines >= 10:
                break
    if best or not filled:
        return best
    # No known word: the first full line is the header, unless it holds figures as data does.
    usual = median(wide) if wide else 1
    line = next(line for line, cells in filled.items() if len(cells) >= usual * 0.7)
    return NO_HEADER if any(map(is_figure, filled[line])) else line


def _rows_above(top: dict[int, tuple[str, ...]], header_line: int) -> list[int]:
    """Lines above the header that are shaped like its rows, as when a sheet was sorted whole."""

    def shape(row: tuple[str, ...]) -> tuple[bool | None, ...]:
        return tuple(is_figure(cell) if cell else None for cell in row)

    shapes = {shape(row) for line, row in top.items() if line > header_line}
    return [
        line
        for line, row in top.items()
        if line < header_line
        and shape(row) in shapes
        and any(shape(row))
        and sum(map(bool, row)) >= 3
        and not any(cell.endswith(":") for cell in row)
    ]


def _same_as(cells: pd.DataFrame, headers: Sequence[str]) -> Mask:
    same = np.full(len(cells), any(headers))
    for column, header in enumerate(headers):
        if header and same.any():
            text = cells[column] if same.all() else cells[column][same]
            positions, values = col.distinct(text)
            same[same] = col.mask(values.str.strip(" \ufeff").str.lower() == header.lower())[
                positions
            ]
    return same


def _follow_other_tables(
    sheet: Sheet,
    headers: Sequence[str],
    is_row: Mask,
    other: Integers,
    recipe: Recipe,
    profiles: Profiles,
    judge: Judge,
) -> None:
    """Takes later headers out of `is_row`, and marks the rows under those that differ."""
    cells = sheet.cells
    chosen = {header: name for name, header in recipe.columns.items() if header}
    wordy = np.flatnonzero(is_row & ~_any_cell(cells, r"\d"))
    candidates = sorted({*wordy.tolist(), *np.flatnonzero(is_row & _same_as(cells, headers))})
    for at, row in zip(candidates, cells.iloc[candidates].to_numpy().tolist(), strict=True):
        known = judge(row)
        if known < 2 or known < 0.6 * sum(bool(cell.strip()) for cell in row):
            continue
        same = all(
            not judge([old])
            or profiles.mean_the_same(old, new)
            or (old in chosen and profiles.mean_the_same(chosen[old], new))
            for old, new in zip(headers, map(tidy, row), strict=True)
        )
        if same or not recipe.keep_all_lines:
            is_row[at] = False
            other[at:] = 0 if same else cells.index[at]
    if sheet.widths is not None and not recipe.keep_all_lines:
        # A narrower table pasted at the end, under headers that we do not know.
        rows = np.flatnonzero(is_row)
        widths = sheet.widths.to_numpy()[rows]
        named = max(at for at, header in enumerate(headers) if header) + 1
        narrow = (widths > 1) & (widths < named)
        start = len(rows) - int(np.argmin(narrow[::-1])) if len(rows) else 0
        if len(rows) - start > 2 and not narrow[:start].any() and rows[start] in wordy:
            if _any_cell(cells.iloc[rows[:start]], r"\d").all():
                other[rows[start] :] = cells.index[rows[start]]


def _fill_sideways(sheet: Sheet, headers: Sequence[str], header_line: int) -> Sheet:
    """A value merged across columns that each have a header belongs to all of them."""
    spans = [
        (line, left, column)
        for line, left, right in sheet.spans
        if line > header_line and headers[left]
        for column in range(left + 1, min(right + 1, len(headers)))
        if headers[column]
    ]
    if not spans:
        return sheet
    cells = sheet.cells.to_numpy(copy=True)
    types = None if sheet.types is None else sheet.types.to_numpy(copy=True)
    alone = (cells != "").sum(axis=1) == 1  # a title across the table stays one cell
    rows = sheet.cells.index.get_indexer(pd.Index([line for line, _left, _column in spans]))
    for row, (_line, left, column) in zip(rows, spans, strict=True):
        if not alone[row]:
            cells[row, column] = cells[row, left]
            if types is not None:
                types[row, column] = types[row, left]
    index = sheet.cells.index
    return replace(
        sheet,
        cells=pd.DataFrame(cells, index, dtype="str"),
        types=None if types is None else pd.DataFrame(types, index),
    )
