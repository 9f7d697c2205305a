"""Gathers rows of uneven length into a sheet's columns, within the limits."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.base import limits
from huellitas_desktop.values.columns import Column, Integers, texts


class Grid:
    def __init__(self) -> None:
        self._columns: list[list[pa.Array]] = []
        self._rows = 0

    def extend(self, rows: Sequence[Sequence[str]]) -> None:
        most = limits.COLUMNS.most
        if max(map(len, rows), default=0) > most:
            if any(any(row[most:]) for row in rows):
                raise limits.COLUMNS.refusal()
            rows = [row[:most] for row in rows]
        columns = [pa.array(cells, pa.large_string()) for cells in zip_longest(*rows, fillvalue="")]
        self.extend_columns(columns, len(rows))

    def extend_columns(self, columns: Sequence[pa.Array], rows: int) -> None:
        limits.ROWS.check(self._rows + rows - 1)  # one is the header
        for column in columns:
            limits.CELL_BYTES.check(pc.max(pc.binary_length(column)).as_py())
        self._columns += [[_blank(self._rows)] for _ in columns[len(self._columns) :]]
        for chunks, column in zip_longest(self._columns, columns):
            chunks.append(_blank(rows) if column is None else column)
        self._rows += rows

    def frame(self, lines: Sequence[int] | Integers) -> pd.DataFrame:
        index = pd.Index(np.asarray(lines, dtype=np.int64))
        columns: dict[int, Column] = {}
        while self._columns:  # one at a time, so the chunks are freed as they are joined
            columns[len(columns)] = texts(pa.concat_arrays(self._columns.pop(0)), index)
        return pd.DataFrame(columns, index=index, copy=False)


def _blank(rows: int) -> pa.Array:
    return pa.repeat(pa.scalar("", pa.large_string()), rows)
