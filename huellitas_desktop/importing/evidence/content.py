"""What each of a table's columns holds, judged from a sample of its rows."""

import weakref
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import numpy.typing as npt
import pandas as pd

from huellitas_desktop.tables.document import CellType
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Integers, Mask
from huellitas_desktop.values.dates import read_dates
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import EMPTY, MARKS, ends_in_check_digit, read_numbers

Floats = npt.NDArray[np.float64]

MOSTLY = 0.6
_SAMPLED = 400
_LONGEST_FIGURE = 28
_known: weakref.WeakKeyDictionary[Table, list["Content"]] = weakref.WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Content:
    cells: Column
    """Of the same rows in every column."""
    values: Floats
    """Near enough to compare; NaN for what is no number."""
    signed: Mask
    """Where a currency's sign stands beside the figure."""

    @cached_property
    def texts(self) -> Column:
        """The cells that say something."""
        return self.cells[~col.matches(self.cells, EMPTY)]

    def share(self, pattern: str) -> float:
        return float(col.matches(self.texts, pattern).mean()) if len(self.texts) else 0

    @property
    def filled(self) -> float:
        return len(self.texts) / max(len(self.cells), 1)

    @cached_property
    def numbers(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @property
    def priced(self) -> float:
        """The share of rows with a figure above zero."""
        return float((self.numbers > 0).sum() / max(len(self.cells), 1))

    @property
    def figures(self) -> float:
        return len(self.numbers) / max(len(self.texts), 1)

    @cached_property
    def distinct(self) -> float:
        return self.texts.nunique() / max(len(self.texts), 1)

    @cached_property
    def length(self) -> float:
        return float(self.texts.str.len().median()) if len(self.texts) else 0

    @property
    def is_constant(self) -> bool:
        return len(self.texts) > 4 and self.texts.nunique() == 1

    @cached_property
    def counts_rows(self) -> bool:
        """1, 2, 3…, perhaps starting again: the lines' numbers, not the items' codes."""
        numbers = self.numbers
        if not len(numbers) or self.share(r"^[1-9]\d*(\.0)?$") < 0.9 or numbers[0] != 1:
            return False
        first = numbers[: _SAMPLED // 2]  # which follow one another
        rising = np.diff(first) == 1
        return len(first) == 1 or bool(rising.any() and (rising | (first[1:] == 1)).mean() >= 0.95)

    @cached_property
    def has_barcodes(self) -> bool:
        return self.share(r"^(\d{8}|\d{11,14})$") > 0.8 and bool(
            np.mean(list(map(ends_in_check_digit, self.texts.tolist()))) > MOSTLY
        )

    @cached_property
    def has_codes(self) -> bool:
        return self.share(r"^\S*\d\S*$") >= 0.8

    @cached_property
    def has_words(self) -> bool:
        """As names and categories have, and codes, dates and links have not."""
        if self.figures >= 0.5 or self.has_codes or self.share(r"^https?://|@") > 0.5:
            return False
        return self.share(r"\pL\pL") >= MOSTLY and not self.has_dates

    @cached_property
    def has_dates(self) -> bool:
        if self.share(r"\d.*[-/. ].*\d") < MOSTLY:
            return False
        dates = read_dates(self.texts.head(40))
        return bool(col.filled(col.first_filled(*dates.values.values())).mean() >= MOSTLY)

    @cached_property
    def has_amounts(self) -> bool:
        """Figures that could be money or quantities."""
        if self.figures < MOSTLY or not (self.numbers != 0).any() or self.has_barcodes:
            return False
        return self.share(r"^0\d|^\d{11,}$") < 0.2 and not (
            self.counts_rows and len(self.numbers) > 2
        )

    @property
    def is_whole(self) -> bool:
        return bool((self.numbers % 1 == 0).all())

    @property
    def has_signs(self) -> bool:
        return bool(self.signed.sum() > len(self.numbers) / 2)


def contents(table: Table) -> list[Content]:
    if table not in _known:
        _known[table] = _read(table) if table.headers else []
    return _known[table]


def _read(table: Table) -> list[Content]:
    """All columns as one, since reading numbers costs much the same for few as for many."""
    rows, width = _sampled(table), len(table.headers)
    columns = [col.tidied(table.cells[at].iloc[rows]).reset_index(drop=True) for at in range(width)]
    text = pd.concat(columns, ignore_index=True)
    text = col.emptied(text, col.mask(text.str.len() > _LONGEST_FIGURE))
    numbers = read_numbers(col.replaced(text, r"^([-+]?[\d.,]+) ?%$", r"\1"), FieldType.MONEY)
    typed = np.zeros((width, len(rows)), dtype=bool)
    if table.sheet.types is not None:
        typed = table.sheet.types.loc[table.cells.index[rows]].to_numpy().T == CellType.NUMBER
    point, comma = (
        numbers.values(mark).to_numpy(float, na_value=np.nan).reshape(width, -1) / 100
        for mark in MARKS
    )
    unrounded = pd.to_numeric(text.where(col.matches(text, r"^-?\d+\.\d+$")), errors="coerce")
    point = np.where(np.isnan(exact := unrounded.to_numpy(float).reshape(width, -1)), point, exact)
    for_point, for_comma = (
        (numbers.settles(mark).reshape(width, -1) & ~typed).sum(axis=1, keepdims=True)
        for mark in MARKS
    )
    # With no evidence, a mark before three digits is likelier to group them.
    by_comma = np.where(for_point == for_comma, comma > point, for_comma > for_point) & ~typed
    values = np.where(np.isnan(point) | (by_comma & ~np.isnan(comma)), comma, point)
    signed = col.matches(text, r"[\p{Sc}]|\b(?i:usd|ars|eur)\b").reshape(width, -1) & ~np.isnan(
        values
    )
    return list(map(Content, columns, values, signed))


def _sampled(table: Table) -> Integers:
    """The first rows and others from all along, without those that are only a title."""
    rows = np.flatnonzero(table.other_table == 0)
    if len(rows) > 2 * _SAMPLED:
        half = _SAMPLED // 2
        rows = np.concatenate([rows[:half], rows[half :: (len(rows) - half) // half]])
    filled = sum(col.filled(column) for _at, column in table.cells.iloc[rows].items())
    several = np.asarray(filled) > 1
    return rows[several] if several.any() and several.mean() > 0.3 else rows
