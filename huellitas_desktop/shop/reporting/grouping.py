"""Gathers rows that have the same values, and sums them exactly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from huellitas_desktop.tables.report import COUNT
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Integers, Mask

_MOST_NUMBERS = 1 << 62


class Groups:
    """They are numbered from 0, in the order of their values."""

    def __init__(self, rows: pd.DataFrame, by: Sequence[str]) -> None:
        numbers: Integers = np.zeros(len(rows), dtype=np.int64)
        count = 1
        for name in by:
            ranks = _ranks(rows[name])
            if (base := int(ranks.max(initial=0)) + 1) > int(ranks.min(initial=base)) + 1:
                if count * base >= _MOST_NUMBERS:
                    numbers, count = _closed_up(numbers, count)
                numbers *= base
                numbers += ranks
                count *= base
        self.of, self._count = _closed_up(numbers, count)
        """Each row's group."""
        self.firsts = self._lowest(np.arange(len(rows)))
        """Each group's first row."""
        self._values = rows[list(by)]

    def frame(self) -> pd.DataFrame:
        """Their values, and how many rows each has."""
        found = self._values.iloc[self.firsts].reset_index(drop=True)
        return found.assign(**{COUNT: self.count()})

    def count(self, where: Mask | None = None) -> Column:
        counts = np.bincount(self.of if where is None else self.of[where], minlength=self._count)
        return pd.Series(counts, dtype="Int64")

    def sum(self, values: Column) -> Column:
        """Empty where a group has none."""
        sums, known = np.zeros(self._count, dtype=np.int64), col.filled(values)
        np.add.at(sums, self.of, values.to_numpy(np.int64, na_value=0))
        none = np.zeros(self._count, dtype=bool) if known.all() else self.count(known) == 0
        return pd.Series(pd.arrays.IntegerArray(sums, np.asarray(none, dtype=bool)))

    def least(self, texts: Column) -> Column:
        """Byte by byte, of those that are not empty."""
        return self._first_by(col.ranks(texts).astype(np.int64), texts, col.filled(texts))

    def greatest(self, texts: Column, where: Mask) -> Column:
        return self._first_by(-col.ranks(texts).astype(np.int64), texts, where)

    def _first_by(self, ranks: Integers, texts: Column, where: Mask) -> Column:
        size = max(len(texts), 1)
        ranks[~where] = size + 1
        ranks *= size
        ranks += np.arange(len(texts))
        at = self._lowest(ranks) % size
        return col.emptied(texts.iloc[at].reset_index(drop=True), ~where[at])

    def _lowest(self, numbers: Integers) -> Integers:
        lowest = np.full(self._count, np.iinfo(np.int64).max)
        np.minimum.at(lowest, self.of, numbers)
        return lowest


def _ranks(column: Column) -> npt.NDArray[np.integer[Any]]:
    """Ids that are small and all there serve as their own."""
    if not col.is_text(column) and len(column) and col.filled(column).all():
        numbers = column.to_numpy(np.int64)
        if numbers.min() >= 0 and numbers.max() < len(numbers):
            return numbers
    return col.ranks(column)


def _closed_up(numbers: Integers, count: int) -> tuple[Integers, int]:
    """Numbers below `count`, renumbered in order without gaps; and how many they then are."""
    if count <= 4 * len(numbers):
        used = np.zeros(count, dtype=bool)
        used[numbers] = True
        return (used.cumsum() - 1).take(numbers), int(used.sum())
    bits = len(numbers).bit_length()
    if count << bits >= _MOST_NUMBERS:
        positions, different = pd.factorize(numbers, sort=True)
        return positions, len(different)
    # Sorting numbers that carry their positions is several times faster than `argsort`.
    packed = numbers << bits
    packed |= np.arange(len(numbers))
    packed.sort()
    order = packed & ((1 << bits) - 1)
    packed >>= bits
    begins = np.ones(len(numbers), dtype=bool)
    begins[1:] = packed[1:] != packed[:-1]
    packed[order] = begins.cumsum(dtype=np.int32) - 1
    return packed, int(begins.sum())
