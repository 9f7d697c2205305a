"""Finds the lines that are headers, and what each column is called."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import median

import numpy as np
import pandas as pd

from huellitas_desktop.formats.judge import Judge
from huellitas_desktop.importing.answers import NO_HEADER
from huellitas_desktop.importing.locate.cells import (
    FIGURE,
    Line,
    any_cell,
    is_figure,
    lines_of,
    same_as,
)
from huellitas_desktop.tables.document import Sheet
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.text import tidy

SEARCHED = 100
"""How many lines that are not empty may come before the first header."""
_PERIOD = re.compile(r"20\d\d-\d\d(-01( 00:00:00)?)?|\d\d?/20\d\d")
_MOST_TITLES = 15
_LONG = 5_000  # lines


def first_header(top: Mapping[int, Line], judge: Judge) -> int:
    """Its line, among a sheet's first ones; or `NO_HEADER`."""
    filled = {line: [cell for cell in row if cell] for line, row in top.items()}
    wide = [len(cells) for cells in filled.values() if len(cells) > 1]
    best, best_score, settled, data_lines = NO_HEADER, 0, False, 0
    for at, (line, cells) in enumerate(filled.items()):
        known = judge(cells)
        figures = sum(is_figure(cell) and not _PERIOD.fullmatch(cell) for cell in cells)
        is_title = len(cells) == 1 and any(
            len(filled[below]) > 1 for below in filled if below > line
        )
        is_title = is_title and len(wide) * 2 >= len(filled) - at - 1
        if known > min(figures, 1) and 2 * known >= figures and known > best_score and not is_title:
            labels = sum(cell.endswith(":") for cell in cells)  # "Supplier:", "Date:"
            best, best_score, data_lines = line, known, 0
            settled = known > 1 and not figures and labels in (0, len(cells))
        elif best and figures and len(cells) > 1:
            data_lines += 1
            if settled or data_lines >= 10:
                break
    if not filled:
        return NO_HEADER
    usual = median(wide) if wide else 1
    full = [line for line, cells in filled.items() if len(cells) >= usual * 0.7]
    has_figures = [line for line in full if any(map(is_figure, filled[line]))]
    if best and (best_score > 1 or (best in full and sum(line < best for line in has_figures) < 3)):
        return best
    # With no known word, it is the fullest of the lines of words before the first with figures.
    if not has_figures:
        return best or (full[0] if list(filled).index(full[0]) < _MOST_TITLES else NO_HEADER)
    before = [line for line in reversed(full) if line < has_figures[0]][:3]
    return max(
        before,
        key=lambda line: len(filled[line]),
        default=best if best < has_figures[0] else NO_HEADER,
    )


def later_headers(cells: pd.DataFrame, rows: Mask, first: Line, judge: Judge) -> dict[int, Line]:
    """Those among these rows: the first one again, or lines of known words with no figure."""
    wordy = rows & ~any_cell(cells, r"\d" if len(cells) > _LONG else FIGURE)
    repeats = rows & same_as(cells, first)
    found: dict[int, Line] = {}
    for at in np.flatnonzero(repeats).tolist():
        found |= lines_of(cells.iloc[at : at + 1])
    candidates = np.flatnonzero(wordy & ~repeats)
    for line, row in zip(
        cells.index[candidates].tolist(), cells.iloc[candidates].to_numpy().tolist(), strict=True
    ):
        filled = [cell for cell in row if cell.strip()]
        if len(filled) > 1 and (known := judge(filled)) > 1:
            if known >= min(4, 0.6 * len(set(filled))) and sum(
                cell.endswith(":") for cell in filled
            ) in (0, len(filled)):
                found[line] = tuple(map(tidy, row))
    return dict(sorted(found.items()))


def named_columns(
    sheet: Sheet, line: int, around: Mapping[int, Line], judge: Judge
) -> tuple[Line, Sequence[int]]:
    """Each column's header, and the lines that the headers take.

    `around` has the line itself, the one above it if there is one, and the first ones below.
    """
    own, below = around[line], [other for other in around if other > line]
    rows = [around[other] for other in below[1:]]
    figures = [mostly_figures([row[at] for row in rows]) for at in range(len(own))]
    if below and _is_second_row(_spread(sheet, line, own), around[below[0]], figures, judge):
        upper = _spread(sheet, line, own, around[below[0]])
        return _once_each(tuple(map(_joined, upper, around[below[0]])), rows), (line, below[0])
    headers = _over_their_values(sheet, line, own, [around[other] for other in below])
    upper = around.get(line - 1, ())
    if (
        sum(map(bool, upper)) > 1
        or any(m.top == line - 1 and 0 < m.right - m.left < len(own) - 1 for m in sheet.merges)
        or _heads_figures(upper, headers, figures, judge)
    ):
        if not any(is_figure(cell) or cell.endswith(":") for cell in upper):
            both = tuple(
                _with_upper(above, header, headers, judge) if above or header else ""
                for above, header in zip(
                    _spread(sheet, line - 1, upper, headers), headers, strict=False
                )
            )
            if upper and both != headers and judge(both) >= judge(headers):
                return _once_each(both, rows), (line - 1, line)
    return headers, (line,)


def mostly_figures(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(map(is_figure, filled)) > len(filled)


def _heads_figures(upper: Line, headers: Line, figures: Sequence[bool], judge: Judge) -> bool:
    """A lone known word, such as Price, over a column of figures."""
    return any(
        cell and judge([cell]) and figures[at] and headers[at] for at, cell in enumerate(upper)
    )


def _is_second_row(upper: Line, lower: Line, figures: Sequence[bool], judge: Judge) -> bool:
    """It has words where the rows have figures, and nothing of its own where they have words."""
    if any(map(is_figure, lower)):
        return False
    under_figures = [
        at for at, cell in enumerate(lower) if cell and figures[at] and cell != upper[at]
    ]
    others = [at for at, cell in enumerate(lower) if cell and not figures[at] and cell != upper[at]]
    if not all(
        not upper[at] or judge([f"{upper[at]} {lower[at]}"]) or judge([lower[at]]) for at in others
    ):
        return False
    return len(under_figures) > 1 or any(
        judge([f"{upper[at]} {lower[at]}"]) for at in under_figures
    )


def _spread(sheet: Sheet, line: int, cells: Line, below: Line = ()) -> Line:
    """A header stands over all the columns that it is merged across or, with no merges, that
    have a header below and none above."""
    spread = list(cells)
    merges = [merge for merge in sheet.merges if merge.top <= line <= merge.bottom]
    for merge in merges:
        spread[merge.left : merge.right + 1] = [cells[merge.left]] * (merge.right + 1 - merge.left)
    if not merges:
        for at in range(1, len(below)):
            if not spread[at] and below[at] and below[at - 1]:
                spread[at] = spread[at - 1]
    return tuple(spread[: len(cells)])


def _once_each(headers: Line, rows: Sequence[Line]) -> Line:
    """Of neighbours that have taken one header from above, the fullest keeps it."""
    kept = set()
    for _header, group in groupby(range(len(headers)), headers.__getitem__):
        kept.add(max(group, key=lambda at: sum(bool(row[at]) for row in rows)))
    return tuple(header if at in kept else "" for at, header in enumerate(headers))


def _joined(upper: str, lower: str) -> str:
    return upper if lower == upper else f"{upper} {lower}".strip()


def _with_upper(upper: str, header: str, headers: Line, judge: Judge) -> str:
    """The line above counts where it makes a known header, or tells equal ones apart."""
    both = _joined(upper, header)
    if not upper or not judge([upper]):
        return header
    is_whole = judge([header]) or len(header.split()) > 2
    return both if judge([both]) or not is_whole or headers.count(header) > 1 else header


def _over_their_values(sheet: Sheet, line: int, cells: Line, rows: Sequence[Line]) -> Line:
    """A header that is merged across columns belongs to the one of them that has the values."""
    headers = list(cells)
    for merge in sheet.merges:
        if merge.top <= line <= merge.bottom and merge.right > merge.left:
            columns = range(merge.left, merge.right + 1)
            fullest = max(
                columns, key=lambda at: sum(bool(row[at]) and row[at] != cells[at] for row in rows)
            )
            headers[merge.left], headers[fullest] = "", cells[merge.left]
    return tuple(headers)
