"""One of a document's tables: cells under their headers."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from huellitas_desktop.base import threads
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.tables.document import CellType, Sheet
from huellitas_desktop.values.columns import Column, Integers, Mask, filled, first_filled, tidied
from huellitas_desktop.values.text import shorten, spelling


@dataclass(frozen=True, eq=False)
class Table:
    """The rows below a header, without empty lines. A document, or a sheet, may hold several.

    Its cells keep the sheet's own line and column numbers, so each has its place.
    """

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
