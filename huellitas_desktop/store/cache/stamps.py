"""Says which of a table's rows each write has touched.

A stamp is stored in the transaction of its write, and its token is never used again. So the token
of the latest stamp over some cells stands for what they hold, in any copy or backup of the
database. A table that has no stamp is not followed, and is never cached.
"""

import uuid
from collections.abc import Sequence
from typing import NamedTuple

import peewee as pw
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.store.data.row_models import journal_of, rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.records.models import StampRecord
from huellitas_desktop.tables.change_set import TableChange
from huellitas_desktop.tables.keys import KEY, SEPARATOR
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column

_MOST_KEYS, _MOST_RANGES, _MOST_STAMPS = 100_000, 50, 2_000
"""Past any of these, the whole table is stamped."""


class Stamp(NamedTuple):
    token: str
    first_key: str | None = None
    last_key: str | None = None
    """Neither is given for all the rows."""
    only_column: str | None = None

    def reaches(self, low: str, high: str | None) -> bool:
        """Whether it may be of keys from `low` up to, but without, `high`."""
        if self.first_key is None or self.last_key is None:
            return True
        return self.last_key >= low and (high is None or self.first_key < high)


def stamps_of(database: pw.Database, kind: Schema) -> list[Stamp]:
    """The latest first. The last is of the whole table."""
    query = StampRecord.select(*(StampRecord._meta.fields[name] for name in Stamp._fields))
    query = query.where(StampRecord.rows_table == kind.table).order_by(StampRecord.position.desc())
    return [Stamp(*found) for found in query.tuples().execute(database)]


def stamp_change(database: pw.Database, change: TableChange) -> None:
    if len(change) and _is_followed(database, change.schema):
        is_large = len(change) > _MOST_KEYS
        ranges = None if is_large else _ranges([change.written_keys, change.removed])
        _stamp(database, change.schema, ranges)


def stamp_reversal(database: pw.Database, kind: Schema, run_ids: Sequence[int]) -> None:
    """Before these runs are undone."""
    if _is_followed(database, kind):
        among = f"IN ({', '.join(f'{one:d}' for one in run_ids)}) LIMIT {_MOST_KEYS + 1}"
        keys = [
            bulk.select(database, model, [KEY], f"WHERE {run} {among}")[KEY]
            for model, run in ((rows_of(kind), "run_id"), (journal_of(kind), "replaced_by"))
        ]
        if count := sum(map(len, keys)):
            _stamp(database, kind, None if count > _MOST_KEYS else _ranges(keys))


def stamp_column(database: pw.Database, kind: Schema, name: str) -> None:
    if _is_followed(database, kind):
        _stamp(database, kind, [(None, None)], name)


def _is_followed(database: pw.Database, kind: Schema) -> bool:
    return bool(StampRecord.select().where(StampRecord.rows_table == kind.table).exists(database))


def _ranges(keys: Sequence[Column]) -> list[tuple[str, str]]:
    """One for each first part, such as a store, if they are few: a day's sales lie far apart."""
    every = pa.chunked_array([col.arrow(some) for some in keys if len(some)])
    parts = pc.list_element(pc.split_pattern(every, SEPARATOR, max_splits=1), 0)
    if pc.count_distinct(parts).as_py() > _MOST_RANGES:
        return [(pc.min(every).as_py(), pc.max(every).as_py())]
    by_part = pa.table({"part": parts, KEY: every}).group_by("part", use_threads=False)
    ends = by_part.aggregate([(KEY, "min_max")])[f"{KEY}_min_max"].to_pylist()
    return [(one["min"], one["max"]) for one in ends]


def _stamp(
    database: pw.Database,
    kind: Schema,
    ranges: Sequence[tuple[str | None, str | None]] | None,
    only_column: str | None = None,
) -> None:
    """With no `ranges` it is of the whole table, and takes the place of all before it."""
    its_own = StampRecord.rows_table == kind.table
    count = StampRecord.select().where(its_own).count(database)
    if ranges is None or count > _MOST_STAMPS:
        StampRecord.delete().where(its_own).execute(database)
        count, ranges, only_column = 0, [(None, None)], None
    records = [
        {"rows_table": kind.table, "position": position}
        | Stamp(uuid.uuid4().hex, *ends, only_column)._asdict()
        for position, ends in enumerate(ranges, count)
    ]
    StampRecord.insert_many(records).execute(database)
