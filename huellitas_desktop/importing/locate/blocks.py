"""Finds the blocks on a sheet: each a header, or none, with the rows under it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

import numpy as np

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.judge import Judge
from huellitas_desktop.importing.answers import NO_HEADER, Answers
from huellitas_desktop.importing.locate import merges, side_by_side
from huellitas_desktop.importing.locate.cells import (
    Line,
    any_cell,
    cut,
    has_content,
    is_figure,
    lines_of,
    rewritten,
    same_as,
)
from huellitas_desktop.importing.locate.headers import (
    SEARCHED,
    first_header,
    later_headers,
    mostly_figures,
    named_columns,
)
from huellitas_desktop.importing.profiles import Profiles
from huellitas_desktop.tables.document import Sheet
from huellitas_desktop.tables.pages import ABOVE, HEADER
from huellitas_desktop.tables.places import Area
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Integers, Mask

_MOST_LINES_FOR_NEIGHBOURS = 50_000
_LOOKED_AT = 30  # rows under a header


class Fate(Enum):
    READ = auto()
    HELD = auto()
    """It has other columns than the table that is read, and may be wanted all the same."""
    HEADING = auto()
    """It is a smaller table above the one that is read, and says what the document is."""
    UNTICKED = auto()


@dataclass(frozen=True, eq=False)
class Block:
    area: Area
    table: Table
    title: str = ""
    has_repeats: bool = False
    """Its header comes again further down, so its title may be only the first section's."""
    fate: Fate = Fate.READ


@dataclass(frozen=True)
class Finder:
    sheet: Sheet
    answers: Answers
    profiles: Profiles
    judge: Judge

    def blocks(self) -> list[Block]:
        """In reading order. A range that the user drew takes the place of those that it touches."""
        sheet, lines = self.sheet, self.sheet.cells.index
        whole = Area(sheet.name, int(lines[0]), int(lines[-1]), 0, sheet.cells.shape[1] - 1)
        if sheet.keyed:
            return [self._of_records(whole)]
        drawn = [
            area._replace(sheet=sheet.name, right=min(area.right, whole.right))
            for area in drawn_areas(self.answers)
            if area.sheet in ("", sheet.name) and area.left <= whole.right
        ]
        is_settled = sheet.printed and self.answers.header_row is None
        every = self._of_pages(whole) if is_settled else self._in(whole, self.answers.header_row)
        found = [block for block in every if not any(map(block.area.overlaps, drawn))]
        found += (block for area in drawn for block in self._in(area, None))
        return sorted(found, key=lambda block: (block.area.top, block.area.left))

    def _of_records(self, whole: Area) -> Block:
        cells = self.sheet.cells
        headers, is_row = lines_of(cells.head(1))[0], has_content(cells) & (cells.index > 0)
        rows, none = col.rows_where(cells, is_row), np.zeros(is_row.sum(), np.int64)
        return Block(whole, Table(self.sheet, NO_HEADER, headers, rows, none, header_cells=headers))

    def _of_pages(self, whole: Area) -> Iterator[Block]:
        """Laying the pages out has settled which lines are headers, and which stand above."""
        printed, cells = self.sheet.printed, self.sheet.cells
        assert printed is not None
        above = lines_of(cells.loc[printed.lines_with(ABOVE)])
        headers = lines_of(cells.loc[printed.lines_with(HEADER)])
        is_row = has_content(cells) & ~cells.index.isin([*above, *headers])
        starts = list(headers)
        if not starts or (is_row & (cells.index < starts[0])).any():
            starts.insert(0, NO_HEADER)
        for line, end in pairwise([*starts, whole.bottom + 1]):
            area = whole._replace(top=line or whole.top, bottom=end - 1)
            sheet, own = cut(self.sheet, area), headers.get(line, ("",) * cells.shape[1])
            rows = is_row[cells.index.slice_indexer(area.top, area.bottom)]
            block = self._block(area, sheet, line, own, rows, above)
            yield replace(block, table=replace(block.table, header_cells=own), title="")

    def _in(
        self, area: Area, header_line: int | None, *, may_split: bool = True
    ) -> Iterator[Block]:
        sheet = cut(self.sheet, area)
        cells, content = sheet.cells, has_content(sheet.cells)
        if not content.any():
            return
        top = lines_of(cells.iloc[np.flatnonzero(content)[:SEARCHED]])
        first = first_header(top, self.judge) if header_line is None else header_line
        if first != NO_HEADER and first not in cells.index[content]:
            sentence = N_("Line {line} is empty or past the end, so it cannot be the header.")
            raise Refusal("bad-header-row", Message(sentence, line=first))
        own = lines_of(cells.loc[first:first]).get(first, ())
        is_export = self.profiles.is_own_export(own)
        may_split &= not is_export and len(cells) <= _MOST_LINES_FOR_NEIGHBOURS
        if may_split and header_line is None and (spans := side_by_side.by_gaps(sheet, self.judge)):
            for left, right in spans:
                yield from self._in(area._replace(left=max(left, area.left), right=right), None)
            return
        later: dict[int, Line] = {}
        if not is_export and header_line != NO_HEADER:
            later = later_headers(cells, content & (cells.index > first), own, self.judge)
        starts, repeats = self._stretches(first, own, later)
        for start, following in zip(starts, [*starts[1:], None], strict=True):
            bottom = (
                area.bottom
                if following is None
                else self._title_line(sheet, content, start, following) - 1
            )
            begins = (
                area.top if start == first else self._title_line(sheet, content, area.top, start)
            )
            stretch = area._replace(top=begins, bottom=bottom)
            again = [line for line in repeats if start < line <= bottom]
            yield from self._under(
                stretch, start, again, may_split, is_given=header_line is not None
            )

    def _stretches(
        self, first: int, own: Line, later: Mapping[int, Line]
    ) -> tuple[list[int], list[int]]:
        """The lines of the headers that begin a block, and of those that only repeat one."""
        starts, repeats, current = [first], [], own
        for line, row in later.items():
            if line == starts[-1] + 1 and row != current:
                continue  # the header's second row
            if current and self._say_the_same(current, row):
                repeats.append(line)
            elif not self.answers.keep_all_lines:
                starts.append(line)
                current = row
        return starts, repeats

    def _say_the_same(self, headers: Line, row: Line) -> bool:
        chosen = {header: name for name, header in self.answers.columns.items() if header}
        return all(
            self.profiles.mean_the_same(old, new)
            or (old in chosen and self.profiles.mean_the_same(chosen[old], new))
            or not (self.judge([old]) or (self.judge([new]) and (not old or new in headers)))
            for old, new in zip(headers, row, strict=True)
        )

    def _title_line(self, sheet: Sheet, content: Mask, after: int, header_line: int) -> int:
        """Where a block begins: at the titles right above its header, or else at that."""
        lines = sheet.cells.index
        above = sheet.cells[content & (lines > after) & (lines < header_line)].tail(2)
        for line, row in reversed(lines_of(above).items()):
            if any(map(is_figure, row)) or (sum(map(bool, row)) > 1 and line != header_line - 1):
                break
            header_line = line
        return header_line

    def _under(
        self, area: Area, line: int, repeats: list[int], may_split: bool, *, is_given: bool
    ) -> Iterator[Block]:
        sheet = cut(self.sheet, area)
        cells, lines, content = sheet.cells, sheet.cells.index, has_content(sheet.cells)
        if line == NO_HEADER:
            if content.any():
                blank = ("",) * cells.shape[1]
                yield self._block(area, sheet, NO_HEADER, blank, content, {})
            return
        numbers = col.numbers_of(lines)
        position = int(numbers[content].searchsorted(line))
        near = lines_of(
            cells.iloc[np.flatnonzero(content)[max(0, position - SEARCHED) : position + _LOOKED_AT]]
        )
        own = merges.without_side_titles(sheet, line, near[line])
        below = [row for other, row in near.items() if other > line]
        if may_split and (spans := side_by_side.by_headers(own, below, self.judge)):
            above = [other for other in near if other < line]
            for left, right in spans:
                side = area._replace(top=line, left=left, right=right)
                title = self._title_over(side, [near[other] for other in above[-2:]], above[-2:])
                for at, block in enumerate(self._in(side, line, may_split=False)):
                    table = replace(
                        block.table,
                        header_cells=near[line],
                        above=tuple(near[other] for other in above),
                    )
                    yield block if at else replace(block, table=table, title=block.title or title)
            return
        headers, taken = named_columns(sheet, line, {**near, line: own}, self.judge)
        is_row = content & (numbers > taken[-1]) & ~np.isin(numbers, repeats)
        above_it = {other: row for other, row in near.items() if other < taken[0]}
        if not is_given:
            is_row |= np.isin(numbers, _rows_among(above_it, below))
        titles = {other: row for other, row in above_it.items() if not is_row[lines.get_loc(other)]}
        # A printed report repeats its title and its header on every page.
        for repeated in (*(near[one] for one in taken), *titles.values()):
            if sum(map(bool, repeated)) > 1 or repeated == near[line]:
                is_row &= ~same_as(cells, repeated)
        block = self._block(area._replace(top=taken[0]), sheet, line, headers, is_row, titles)
        table = replace(block.table, header_cells=near[line])
        yield replace(block, table=table, has_repeats=block.has_repeats or bool(repeats))

    def _block(
        self,
        area: Area,
        sheet: Sheet,
        line: int,
        headers: Line,
        is_row: Mask,
        above: Mapping[int, Line],
    ) -> Block:
        sheet, is_row = merges.one_line_each(sheet, headers, is_row)
        sheet, title = self._with_titles_alone(sheet, headers, is_row)
        rows = col.rows_where(sheet.cells, is_row)
        other = (
            _narrower_table(sheet, headers, is_row)
            if line and not self.answers.keep_all_lines
            else None
        )
        table = Table(
            sheet,
            line,
            headers,
            rows,
            np.zeros(len(rows), np.int8) if other is None else other,
            above=tuple(above.values()),
        )
        lone = [
            cells[0]
            for row in list(above.values())[-1:]
            if len(cells := list(filter(None, row))) == 1
        ]
        if len(rows):
            first, last = int(rows.index[0]), int(rows.index[-1])
            area = area._replace(top=min(area.top, first) if line else first, bottom=last)
        used = [
            at for at, header in enumerate(headers) if header or col.filled(rows[at]).any()
        ] or [area.left]
        area = area._replace(left=used[0], right=used[-1])
        return Block(area, table, title or "".join(lone), has_repeats=bool(title))

    def _with_titles_alone(self, sheet: Sheet, headers: Line, is_row: Mask) -> tuple[Sheet, str]:
        """Leaves just its title on a line that is half a header. Also gives the first such title.

        Under `DOGS | Price`, that is `CATS | Price`; or any line with the first one's captions.
        """
        named = [at for at, header in enumerate(headers) if header]
        if len(sheet.cells) > _MOST_LINES_FOR_NEIGHBOURS or not named or is_row.sum() < 2:
            return sheet, ""
        unknown = [at for at in named if not self.judge([headers[at]])]
        column = unknown[0] if len(unknown) == 1 else named[0]
        rest = ["" if at == column else header for at, header in enumerate(headers)]
        halves = is_row & same_as(sheet.cells, rest) & bool(self.judge(rest))
        title = headers[column] if halves.any() and column in unknown else ""
        if not halves.any():
            column, rest = _captions(list(lines_of(sheet.cells[is_row].head(_LOOKED_AT)).values()))
            halves = is_row & same_as(sheet.cells, rest)
        others = [at for at in range(len(headers)) if at != column]
        blanks = {(line, at): None for line in sheet.cells.index[halves].tolist() for at in others}
        return rewritten(sheet, blanks), title

    def _title_over(self, area: Area, rows: list[Line], lines: list[int]) -> str:
        """Of one among tables side by side."""
        for line, row in zip(reversed(lines), reversed(rows), strict=True):
            across = (
                m for m in self.sheet.merges if m.top == line and m.left < area.left <= m.right
            )
            cells = [*filter(None, row[area.left : area.right + 1]), *(row[m.left] for m in across)]
            if len(cells) == 1 and not is_figure(cells[0]):
                return cells[0]
        return ""


def _captions(rows: list[Line]) -> tuple[int, list[str]]:
    """Where the first row has a title, and different words over several columns of figures."""
    first, *others = rows
    figures = [mostly_figures([row[at] for row in others]) for at in range(len(first))]
    captions = [cell if is_figures else "" for cell, is_figures in zip(first, figures, strict=True)]
    column = next((at for at, cell in enumerate(first) if cell), 0)
    if any(map(is_figure, first)) or len(set(captions) - {""}) < 2 or figures[column]:
        return column, []
    return column, captions


def drawn_areas(answers: Answers) -> Iterator[Area]:
    for text in answers.drawn:
        if (area := Area.parse(text)) is None:
            sentence = N_("“{text}” is not a range. Write it like A3:C20, or Sheet1!A3:C20.")
            raise Refusal("bad-range", Message(sentence, text=text))
        yield area


def _rows_among(above: Mapping[int, Line], below: list[Line]) -> list[int]:
    """Lines above the header that are shaped like its rows, as when a sheet was sorted whole."""

    def shape(row: Line) -> tuple[bool | None, ...]:
        return tuple(is_figure(cell) if cell else None for cell in row)

    shapes = set(map(shape, below))
    alike = {
        line: sum(map(bool, row))
        for line, row in above.items()
        if shape(row) in shapes and any(shape(row)) and not any(cell.endswith(":") for cell in row)
    }
    return [line for line, cells in alike.items() if cells > 2 or (cells > 1 and len(alike) > 3)]


def _narrower_table(sheet: Sheet, headers: Line, is_row: Mask) -> Integers | None:
    """Where one is pasted at the end of a text file, under unknown headers: its line, by row."""
    if sheet.widths is None or not any(headers):
        return None
    rows = np.flatnonzero(is_row)
    widths, cells = sheet.widths.to_numpy()[rows], sheet.cells
    narrow = (widths > 1) & (widths <= max(at for at, header in enumerate(headers) if header))
    start = len(rows) - int(np.argmin(narrow[::-1])) if len(rows) else 0
    if len(rows) - start <= 2 or narrow[:start].any():
        return None
    if not np.array_equal(
        any_cell(cells.iloc[rows[: start + 1]], r"\d"), np.arange(start + 1) < start
    ):
        return None
    return np.where(np.arange(len(rows)) < start, 0, cells.index[rows[start]])
