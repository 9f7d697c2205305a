"""Reads whole columns of a table: from the cache, and from the database where it lacks them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pandas as pd
import peewee as pw
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.base import threads
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store.cache import files
from huellitas_desktop.store.cache.pieces import pieces_of
from huellitas_desktop.store.data.row_models import rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.database.lock import snapshot
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask

FEWEST_KEPT = 2_000
"""A table of fewer rows is read as quickly from the database."""


class Stored:
    """The rows of a table in key order, of which only the pieces still wanted are ever read."""

    def __init__(self, database: pw.Database, kind: Schema, progress: Progress) -> None:
        self._database, self._kind, self._progress = database, kind, progress
        self._folder = files.folder_of(database, kind.table)
        self._pieces = pieces_of(database, kind, self._folder)
        self._wanted: dict[int, Mask | None] = dict.fromkeys(range(len(self._pieces)))
        """By piece, where its rows are. None stands for all."""
        self._read: dict[tuple[int, str], pa.Array] = {}

    def columns(self, names: Sequence[str]) -> pd.DataFrame:
        self._load(names := list(dict.fromkeys(names)))
        return pd.DataFrame({name: self._joined(name) for name in names}, copy=False)

    def keep(self, where: Mask) -> None:
        """Narrows it to some rows of the columns that it last gave."""
        sizes = {at: len(values) for (at, _name), values in self._read.items()}
        start = 0
        for at, before in list(self._wanted.items()):
            wanted = np.ones(sizes[at], dtype=bool) if before is None else before.copy()
            count = np.count_nonzero(wanted)
            wanted[wanted.copy()] = where[start : start + count]
            start += count
            self._wanted[at] = None if wanted.all() else wanted
            if not wanted.any() and len(self._wanted) > 1:  # one stays, to give columns their types
                del self._wanted[at]

    def _load(self, names: Sequence[str]) -> None:
        for found in threads.mapped(self._unpack, self._fetched(names)):
            self._read.update(found)

    def _fetched(self, names: Sequence[str]) -> Iterator[tuple[int, bulk.Columns, bulk.Packed]]:
        """What no file has."""
        for at in self._wanted:
            self._progress.check()
            piece, lacking = self._pieces[at], {}
            for name in (one for one in names if (at, one) not in self._read):
                if piece.tokens and (kept := files.read(self._folder / piece.file_name(name))):
                    self._read[at, name] = kept[name].chunk(0)
                else:
                    lacking[name] = bulk.reading(rows_of(self._kind), name)
            if lacking:
                clause, ends = piece.clause(self._database)
                rest = f"FROM {self._kind.table} {clause}"
                yield at, lacking, bulk.packed(self._database, lacking, rest, ends)

    def _unpack(
        self, fetched: tuple[int, bulk.Columns, bulk.Packed]
    ) -> dict[tuple[int, str], pa.Array]:
        at, columns, packed = fetched
        piece, rows, found = self._pieces[at], bulk.unpacked(columns, packed), {}
        for name in columns:
            values = col.arrow(rows[name])
            is_coded = col.is_text(rows[name]) and name != KEY
            found[at, name] = pc.dictionary_encode(values) if is_coded else values
            if piece.tokens and (packed.size >= FEWEST_KEPT or len(self._pieces) > 1):
                files.write(self._folder / piece.file_name(name), pa.table({name: found[at, name]}))
        return found

    def _joined(self, name: str) -> Column:
        parts = pa.chunked_array(
            self._read[at, name] if where is None else self._read[at, name].filter(where)
            for at, where in self._wanted.items()
        )
        if pa.types.is_integer(parts.type):
            return col.integers(parts.combine_chunks())
        if name == KEY:
            return col.texts(parts.combine_chunks())
        whole = parts.combine_chunks()
        positions = whole.indices.to_numpy()
        return col.spread(col.texts(whole.dictionary), positions, pd.RangeIndex(len(whole)))


@contextmanager
def stored(
    database: pw.Database, kind: Schema, progress: Progress | None = None
) -> Iterator[Stored]:
    """Its stamps and its rows are of one state of the data."""
    with snapshot(database):
        yield Stored(database, kind, progress or Progress())
