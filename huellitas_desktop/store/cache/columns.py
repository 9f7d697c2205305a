"""Reads whole columns of a table: from the cache, and from the database where it lacks them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import peewee as pw
import pyarrow as pa

from huellitas_desktop.base import threads
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store.cache import arrays, files, folders
from huellitas_desktop.store.cache.pieces import Piece, journal_piece, pieces_of
from huellitas_desktop.store.data.row_models import journal_of, rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.database.lock import snapshot
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values.columns import Column, Mask

FEWEST_KEPT = 2_000
"""A table of fewer rows is read as quickly from the database."""
_Fetched = tuple[int, bulk.Columns, bulk.Packed]


class Stored:
    """The rows of a table in key order, of which only the pieces still wanted are ever read."""

    def __init__(
        self,
        database: pw.Database,
        model: type[pw.Model],
        pieces_in: Callable[[Path], list[Piece]],
        progress: Progress,
    ) -> None:
        self._database, self._model, self._progress = database, model, progress
        self._folder = folders.folder_of(database) / bulk.table_name(model)
        self._pieces = pieces_in(self._folder)
        self._wanted: dict[int, Mask | None] = dict.fromkeys(range(len(self._pieces)))
        """By piece, where its rows are. None stands for all."""
        self._read: dict[tuple[int, str], pa.Array] = {}

    def columns(self, names: Sequence[str]) -> pd.DataFrame:
        self.load(names := list(dict.fromkeys(names)))
        return pd.DataFrame({name: arrays.joined(self._parts(name)) for name in names}, copy=False)

    def where(self, name: str, test: Callable[[Column], Mask]) -> Mask:
        """Of a test that goes by a cell's value alone."""
        self.load([name])
        return arrays.tested(self._parts(name), test)

    def keep(self, where: Mask) -> None:
        """Narrows it to some of the rows that it has."""
        sizes, start = {at: len(values) for (at, _name), values in self._read.items()}, 0
        for at, before in list(self._wanted.items()):
            count = sizes[at] if before is None else int(np.count_nonzero(before))
            wanted, start = where[start : start + count], start + count
            if before is not None:
                wanted, own = before.copy(), wanted
                wanted[before] = own
            self._wanted[at] = None if wanted.all() else wanted
            if not wanted.any() and len(self._wanted) > 1:  # one stays, to give columns their types
                del self._wanted[at]

    def load(self, names: Sequence[str]) -> None:
        """Several columns together take one pass over the database."""
        for found in threads.mapped(self._unpack, self._fetched(names)):
            self._read.update(found)

    def _parts(self, name: str) -> list[pa.Array]:
        self._progress.check()
        return [
            self._read[at, name] if where is None else self._read[at, name].filter(where)
            for at, where in self._wanted.items()
        ]

    def _fetched(self, names: Sequence[str]) -> Iterator[_Fetched]:
        """What no file has."""
        for at in self._wanted:
            self._progress.check()
            piece, lacking = self._pieces[at], {}
            for name in (one for one in names if (at, one) not in self._read):
                if piece.tokens and (kept := files.read(self._folder / piece.file_name(name))):
                    self._read[at, name] = kept[name].chunk(0)
                else:
                    lacking[name] = bulk.reading(self._model, name)
            if lacking:
                rest, ends = piece.selection(self._database, self._model)
                yield at, lacking, bulk.packed(self._database, lacking, rest, ends)

    def _unpack(self, fetched: _Fetched) -> dict[tuple[int, str], pa.Array]:
        at, columns, packed = fetched
        piece, rows, found = self._pieces[at], bulk.unpacked(columns, packed), {}
        for name in columns:
            found[at, name] = arrays.narrowed(rows[name], repeats=name != KEY)
            if piece.tokens and (packed.size >= FEWEST_KEPT or len(self._pieces) > 1):
                files.write(self._folder / piece.file_name(name), pa.table({name: found[at, name]}))
        return found


@contextmanager
def stored(
    database: pw.Database, kind: Schema, progress: Progress | None = None
) -> Iterator[Stored]:
    """Its stamps and its rows are of one state of the data."""
    with snapshot(database):
        pieces = partial(pieces_of, database, kind)
        try:
            yield Stored(database, rows_of(kind), pieces, progress or Progress())
        finally:
            folders.sweep(database)


def every_version(
    database: pw.Database, kind: Schema, names: Sequence[str], progress: Progress
) -> pd.DataFrame:
    """The journalled rows in the order of their replacement, and then the stored ones."""
    with stored(database, kind, progress) as table:
        pieces = partial(journal_piece, database, kind)
        journal = Stored(database, journal_of(kind), pieces, progress)
        return pd.concat([one.columns(names) for one in (journal, table)], ignore_index=True)
