"""Tells where one table ends and its neighbour to the right begins."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from huellitas_desktop.formats.judge import Judge
from huellitas_desktop.importing.locate.cells import FIGURE, Line, has_content, is_figure, lines_of
from huellitas_desktop.importing.locate.headers import SEARCHED, first_header
from huellitas_desktop.tables.document import Sheet
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import spelling

Span = tuple[int, int]
"""The first column and the last."""


def by_headers(headers: Line, rows: Sequence[Line], judge: Judge) -> list[Span]:
    """Each table has the same first known header, as far from its own start."""
    named = [at for at, header in enumerate(headers) if header]
    known = [at for at in named if judge([headers[at]])]
    anchors = [at for at in known if spelling(headers[at]) == spelling(headers[known[0]])]
    if len(anchors) < 2:
        return []
    before = named.index(anchors[0])
    starts = [named.index(at) - before for at in anchors]
    groups = [named[start:end] for start, end in pairwise([*starts, len(named)])]

    def is_a_table(columns: Sequence[int]) -> bool:
        cells = [row[at] for row in rows for at in columns if row[at]]
        return len(columns) > max(1, before) and not (cells and all(map(is_figure, cells)))

    if not all(map(is_a_table, groups)) or len({headers[at] for at in groups[0]}) < len(groups[0]):
        return []
    first = {spelling(headers[at]) for at in groups[0]}
    if not all(
        2 * len(first & {spelling(headers[at]) for at in group}) >= min(len(first), len(group))
        for group in groups
    ):
        return []
    ends = [group[0] - 1 for group in groups[1:]] + [len(headers) - 1]
    return [
        (group[0], max(group[-1], min(end, _last_filled(rows, group[-1]))))
        for group, end in zip(groups, ends, strict=True)
    ]


def _last_filled(rows: Sequence[Line], column: int) -> int:
    """Columns with no header belong to the table that they touch."""
    while any(column + 1 < len(row) and is_figure(row[column + 1]) for row in rows):
        column += 1
    return column


def by_gaps(sheet: Sheet, judge: Judge) -> list[Span]:
    """Between empty columns, where each side is a table by itself rather than half of one."""
    cells = sheet.cells
    filled = {at: col.filled(cells[at]) for at in cells.columns}
    used = [at for at, where in filled.items() if where.sum() > 1 + len(cells) // 100]
    runs = np.split(np.array(used), np.flatnonzero(np.diff(used) > 1) + 1)
    spans = [(int(run[0]), int(run[-1])) for run in runs if len(run) > 1]
    if len(spans) < 2:
        return []
    tops = [_top(sheet, span) for span in spans]
    tables = [
        (span, top, first_header(top, judge))
        for span, top in zip(spans, tops, strict=True)
        if _has_names_and_figures(sheet, span)
    ]
    if len(tables) < 2 or not all(_are_two(sheet, *pair, judge) for pair in pairwise(tables)):
        return []
    starts = [0, *(span[0] for span, _top, _line in tables[1:])]
    return [(start, end - 1) for start, end in pairwise([*starts, cells.shape[1]])]


_Side = tuple[Span, Mapping[int, Line], int]


def _top(sheet: Sheet, span: Span) -> dict[int, Line]:
    cells = sheet.cells.iloc[: 3 * SEARCHED, span[0] : span[1] + 1]
    return lines_of(cells[has_content(cells)].head(SEARCHED))


def _shape(sheet: Sheet, span: Span) -> list[bool]:
    """Which of the columns hold figures."""
    columns = (sheet.cells[at] for at in range(span[0], span[1] + 1))
    return [2 * col.matches(one, FIGURE).sum() >= col.filled(one).sum() for one in columns]


def _has_names_and_figures(sheet: Sheet, span: Span) -> bool:
    shape = _shape(sheet, span)
    return False in shape and True in shape[shape.index(False) :]


def _are_two(sheet: Sheet, left: _Side, right: _Side, judge: Judge) -> bool:
    headers = [
        {spelling(cell) for cell in top.get(line, ()) if judge([cell])}
        for _span, top, line in (left, right)
    ]
    between = sheet.cells.loc[left[2] : left[2], left[0][1] + 1 : right[0][0] - 1]
    if between.size and all(between.to_numpy().ravel()):  # headed columns that happen to be empty
        return False
    if headers[0] & headers[1]:
        return True
    if left[2] and left[2] == right[2]:
        return False
    one, other = (
        has_content(sheet.cells.iloc[:, span[0] : span[1] + 1])
        for span, _top, _line in (left, right)
    )
    out_of_step = (other & ~one).any() and (one != other).sum() > 0.1 * (one | other).sum()
    has_no_header = not right[2] and left[2] not in right[1]
    return out_of_step or (has_no_header and _shape(sheet, left[0]) == _shape(sheet, right[0]))
