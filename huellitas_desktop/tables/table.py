"""A file's cells as text: first as they lie on the sheet, then under their headers."""

import re
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd

from huellitas_desktop.base import threads
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.columns import Integers
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.columns import filled
from huellitas_desktop.values.columns import first_filled
from huellitas_desktop.values.columns import tidied
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.values.text import shorten
from huellitas_desktop.values.text import spelling


class CellType(IntEnum):
    TEXT = 0
    NUMBER = 1
    """Written with a decimal point and no grouping, whatever the file's text cells do."""
    DATE = 2
    ERROR = 3
    UNSAVED_FORMULA = 4
    GIVEN_TWICE = 5
    """A record has its key more than once; the text lists the values."""


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    cells: pd.DataFrame
    """Columns are numbered from 0; the index holds the user's own line numbers."""
    types: pd.DataFrame | None = None
    """A `CellType` for each cell, in formats that have them."""
    widths: "Column | None" = None
    """How many cells each line had, in formats where a stray separator can shift them."""
    spans: tuple[tuple[int, int, int], ...] = ()
    """Cells merged sideways: line, first column, last column."""
    hidden: bool = False
    keyed: bool = False
    """The first row holds the keys of records, so it is certainly the header."""


@dataclass(frozen=True)
class QuoteDoubt:
    """A quoted cell whose inner lines look like records."""

    first_line: int
    last_line: int
    lines: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Document:
    format: str
    sheets: tuple[Sheet, ...]
    encoding: str | None = None
    separator: str | None = None
    quote_doubt: QuoteDoubt | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """The rows below the header, without empty lines."""

    sheet: Sheet
    header_line: int
    headers: tuple[str, ...]
    cells: pd.DataFrame
    other_table: Integers
    """For each row, the line where the different table that it belongs to starts, or 0."""
    _tidy: dict[int, Column] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.cells)

    def text(self, column: int) -> Column:
        if column not in self._tidy:
            self._tidy[column] = tidied(self.cells[column])
        return self._tidy[column]

    def tidy_all(self) -> None:
        """Ahead of need, so that it can be on two cores."""
        list(threads.mapped(self.text, range(len(self.headers)), workers=2))

    def is_type(self, column: int | None, cell_type: CellType) -> Mask:
        if column is None or self.sheet.types is None:
            return np.zeros(len(self), dtype=bool)
        return np.array(self.sheet.types[column].loc[self.cells.index] == cell_type)

    def title(self, column: int) -> str:
        """The column's name in messages."""
        return shorten(self.headers[column], 40) or str(
            Message(N_("Column {number}"), number=column + 1)
        )

    def reference(self, column: int) -> str:
        """The header where that is enough, so that a recipe survives columns being moved."""
        header = self.headers[column]
        unique = sum(spelling(other) == spelling(header) for other in self.headers) == 1
        return header if unique and spelling(header) and header[0] != "#" else f"#{column + 1}"

    def find(self, reference: str) -> int:
        """The column with a header, or with a number written `#N`."""
        numbered = list(enumerate(self.headers))
        if re.fullmatch(r"#[0-9]{1,4}", reference):
            columns = [at for at, _header in numbered if at + 1 == int(reference[1:])]
        else:
            columns = [at for at, header in numbered if header == reference]
            columns = columns or [at for at, h in numbered if spelling(h) == spelling(reference)]
        if len(columns) == 1:
            return columns[0]
        sentence = N_("There is no column “{name}”. The file has: {columns}.")
        if columns:
            sentence = N_("Several columns are called “{name}”. Choose one by number: {columns}.")
        listed = (f"#{at + 1} {self.headers[at]}".strip() for at in columns or self.visible_columns)
        raise Refusal(
            "no-such-column", Message(sentence, name=reference, columns=", ".join(listed))
        )

    def take(self, rows: Mask) -> "Table":
        return replace(self, cells=self.cells[rows], other_table=self.other_table[rows])

    def sample(self, column: int, most: int = 200) -> list[str]:
        """Filled values from all along the column."""
        text = self.text(column)
        rows = np.flatnonzero(filled(text))
        return list(text.iloc[rows[:: max(1, len(rows) // most)][:most]].tolist())

    @cached_property
    def visible_columns(self) -> list[int]:
        """Those with a header or a value."""
        return [
            at for at, header in enumerate(self.headers) if header or filled(self.text(at)).any()
        ]

    @cached_property
    def filled_cells(self) -> Integers:
        """How many cells of each row hold something."""
        counts = np.zeros(len(self), dtype=np.int64)
        for column in range(len(self.headers)):
            counts += filled(self.text(column))
        return counts

    @cached_property
    def first_cell(self) -> Column:
        """Each row's leftmost value."""
        return first_filled(*map(self.text, range(len(self.headers))))
