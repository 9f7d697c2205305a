"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise, tee

import numpy as np
import pandas as pd
import pyarrow as pa

from huellitas_desktop.base import limits, threads
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.formats.readers import plain_block
from huellitas_desktop.formats.readers.grid import Grid
from huellitas_desktop.formats.text_form import Quotes, TextForm
from huellitas_desktop.tables.document import Document, QuoteDoubt, Sheet

SEPARATORS = ("\t", ";", "|", ",")
"""In a tie the earlier wins: a comma is the likeliest to be inside a value."""

_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=\r|\n)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\r|\n")
_FIGURES = re.compile(r"[\s$(\"-]*\d[\d\s.,/:)\"-]*")
_SAMPLE = 200_000  # characters
_BLOCK = 1 << 20
_CHUNK = 2_000  # rows

csv.field_size_limit(limits.CELL_BYTES.most)

Record = tuple[int, list[str], list[str] | None]
"""Its first line's number, its cells and, if it has several lines, those lines."""


def read(
    text: str,
    encoding: str | None,
    form: TextForm,
    judge: Callable[[Sequence[str]], int],
    progress: Progress,
) -> Document:
    declared = _SEP_LINE.match(text)
    if declared:
        text = text[declared.end() :]  # its line end stays, and with it the line numbers
    if '"' not in text and text.count("\n") > limits.ROWS.most:
        # Every line is a record, so too many can be refused without parsing.
        limits.ROWS.check(text.rstrip().count("\n"))
    separator = form.separator or (declared[1] if declared else _find_separator(text, judge))

    text = _with_doubled_quotes(text, separator)
    grid, lines, widths, doubt = Grid(), [], [], None
    for block in _blocks(text, separator, form.quotes, progress):
        if isinstance(block, tuple):
            first, columns = block
            grid.extend_columns(columns, len(columns[0]))
            lines.append(np.arange(first, first + len(columns[0])))
            widths.append(np.full(len(columns[0]), len(columns)))
            continue
        grid.extend([cells for _line, cells, _text in block])
        lines.append(np.array([line for line, _cells, _text in block]))
        widths.append(np.array([len(cells) for _line, cells, _text in block]))
        if form.quotes is None and doubt is None:
            doubt = _swallowed_records(block, separator)
    cells = grid.frame(np.concatenate(lines))
    sheet = Sheet("", cells, widths=pd.Series(np.concatenate(widths), index=cells.index))
    return Document("CSV", (sheet,), encoding, separator, doubt)


def _with_doubled_quotes(text: str, separator: str) -> str:
    """Databases write a quote inside a cell as `\\"`. In sound CSV those are two signs."""
    if (start := text.find('\\"')) < 0:
        return text

    def broken(lines: Iterable[str]) -> int:
        return sum(_strictly(line, separator) is None for line in lines)

    nearby = text[text.rfind("\n", 0, start) + 1 : start + _SAMPLE]
    lines = [line for line in _LINE_END.split(nearby) if '\\"' in line]
    doubled = (line.replace('\\"', '""') for line in lines)
    return text.replace('\\"', '""') if broken(doubled) < broken(lines) else text


def _blocks(
    text: str, separator: str, quotes: Quotes | None, progress: Progress
) -> Iterator[list[Record] | tuple[int, list[pa.Array]]]:
    """Records one by one or, for a plain stretch, its first line's number and its columns."""
    ends = [0]
    while ends[-1] < len(text):
        cut = _LINE_END.search(text, ends[-1] + _BLOCK)
        ends.append(cut.end() if cut else len(text))
    spans = [slice(*pair) for pair in pairwise(ends)]

    def as_plain(span: slice) -> list[pa.Array] | None:
        return plain_block.read(text[span], separator) if len(spans) > 1 else None

    done, line = 0, 1
    for at, columns in enumerate(threads.mapped(as_plain, spans, workers=2)):
        progress.step(_("Reading the file"), at / len(spans))
        if done > spans[at].start:
            continue
        if columns:
            yield line, columns
            done, line = spans[at].stop, line + len(columns[0])
            continue
        lines, chunk = _Lines(text, spans[at:]), []
        try:
            for record in _records(iter(lines), separator, quotes, line):
                chunk.append(record)
                at_an_end = lines.position == lines.block_end  # a quote may run on past one
                if at_an_end or len(chunk) == _CHUNK:
                    progress.check()
                    yield chunk
                    chunk = []
                if at_an_end:
                    break
        except csv.Error as error:  # not strict, the reader raises for an oversized cell alone
            raise limits.CELL_BYTES.refusal() from error
        done, line = lines.position, line + lines.count


class _Lines:
    """Goes block by block: one `StringIO` would hold four bytes for every character."""

    def __init__(self, text: str, spans: list[slice]) -> None:
        self._text, self._spans = text, spans
        self.position, self.block_end, self.count = spans[0].start, 0, 0

    def __iter__(self) -> Iterator[str]:
        for span in self._spans:
            self.block_end = span.stop
            for line in io.StringIO(self._text[span], newline=""):
                self.position, self.count = self.position + len(line), self.count + 1
                yield line


def _records(
    lines: Iterator[str], separator: str, quotes: Quotes | None, start: int = 1
) -> Iterator[Record]:
    if quotes is Quotes.SINGLE_LINE:
        for number, line in enumerate(lines, start):
            yield number, _split_line(line, separator), None
        return
    lines, again = tee(lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    last = start - 1
    for cells in reader:
        first, last = last + 1, start - 1 + reader.line_num
        line = next(again)
        yield first, cells, None if first == last else [line, *islice(again, last - first)]


def _split_line(line: str, separator: str) -> list[str]:
    cells = _strictly(line := line.rstrip("\r\n"), separator)
    return line.split(separator) if cells is None else cells


def _strictly(line: str, separator: str) -> list[str] | None:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return None


def _find_separator(text: str, judge: Callable[[Sequence[str]], int]) -> str:
    """The one that gives the most known headers, then the most lines as wide as that header."""

    def merit(separator: str) -> tuple[int, int]:
        lines = io.StringIO(text[:_SAMPLE], newline="")
        rows = [
            cells for _line, cells, _text in islice(_records(lines, separator, None), 200) if cells
        ]
        unsplit = [len(row) == 1 and any(mark in row[0] for mark in SEPARATORS) for row in rows]
        known = [
            0 if unsplit[at] else judge(row[: limits.COLUMNS.most])
            for at, row in enumerate(rows[:60])
        ]
        widths = Counter(len(row) for row in rows)
        if max(known, default=0):
            return max(known), widths[len(rows[known.index(max(known))])]
        return 0, max((count for width, count in widths.items() if width > 1), default=0)

    return max(SEPARATORS, key=merit)


def _swallowed_records(chunk: list[Record], separator: str) -> QuoteDoubt | None:
    """The first cell of several lines that, taken line by line, would be ordinary records."""
    suspects = [(first, text) for first, _cells, text in chunk if text]
    if not suspects:
        return None
    whole = [cells for _line, cells, text in chunk if not text and len(cells) > 1]
    for width, _count in Counter(map(len, whole)).most_common(2):
        alike = [row for row in whole if len(row) == width][1:20]
        for first, text in suspects:
            lines = [line.strip("\r\n") for line in text if line.strip()]
            rows = [_split_line(line, separator) for line in lines]
            fitting = sum(_looks_like(row, width, alike) for row in rows[1:])
            if len(rows[0]) >= width and fitting and fitting * 2 >= len(rows) - 1:
                return QuoteDoubt(first, first + len(text) - 1, tuple(lines[:4]))
    return None


def _looks_like(row: list[str], width: int, others: list[list[str]]) -> bool:
    """As wide as the other rows, with figures wherever they all have figures."""
    if len(row) != width:
        return False
    columns = zip(row, *others, strict=True)
    return all(
        _FIGURES.fullmatch(cell) or not cell.strip()
        for cell, *rest in columns
        if rest and all(map(_FIGURES.fullmatch, rest))
    )
