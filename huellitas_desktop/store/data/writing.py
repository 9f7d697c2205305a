"""Writes a change set, and journals what it replaces."""

from collections.abc import Iterable, Iterator, Mapping

import pandas as pd
import peewee as pw
import pyarrow as pa

from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store.data.row_models import journal_of, rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.store.records.models import RunMatch
from huellitas_desktop.tables.change_set import ChangeSet, TableChange
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Integers

_STAGING = "hd_staging"


def write(database: pw.Database, changes: ChangeSet, run_id: int, progress: Progress) -> None:
    """The caller holds the writer lock and a transaction."""
    for change in changes.tables:
        _remove(database, change.schema, change.removed, run_id, progress)
        for put, positions, label in (
            (_add, change.added, _("Adding rows")),
            (_replace, change.updated, _("Updating rows")),
        ):
            put(database, change.schema, _chunks(change, positions, label, progress), run_id)
    earlier = [(run_id, one) for one in sorted(changes.builds_on)]
    for some in pw.chunked(earlier, 400):
        RunMatch.insert_many(some, [RunMatch.run_id, RunMatch.earlier_run_id]).execute(database)


def _chunks(
    change: TableChange, positions: Integers, label: str, progress: Progress
) -> Iterator[pd.DataFrame]:
    if len(positions):
        used = [name for name in change.schema.columns if col.filled(change.rows[name]).any()]
        rows = change.rows[[KEY, *used]]
        yield from (rows.iloc[positions[part]] for part in progress.chunks(label, len(positions)))


def _add(database: pw.Database, kind: Schema, chunks: Iterable[pd.DataFrame], run_id: int) -> None:
    stamped = (_stamped(rows, run_id) for rows in chunks)
    bulk.insert_all(database, table_name(rows_of(kind)), stamped)


def _replace(
    database: pw.Database, kind: Schema, chunks: Iterable[pd.DataFrame], run_id: int
) -> None:
    """Overwrites stored rows, after copying them to the journal."""
    table = table_name(rows_of(kind))
    names = [KEY, "run_id", "line", *kind.columns]
    columns = bulk.quoted(names)
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in names[1:])
    for rows in filter(len, chunks):
        _journal(database, kind, rows[KEY].tolist(), run_id)
        database.execute_sql(
            f"CREATE TEMP TABLE {_STAGING} AS SELECT {columns} FROM {table} LIMIT 0"
        )
        bulk.insert(database, _STAGING, _stamped(rows, run_id))
        # SQLite needs the WHERE to tell ON CONFLICT from a join.
        database.execute_sql(
            f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {_STAGING} WHERE true "
            f"ON CONFLICT ({KEY}) DO UPDATE SET {changes}"
        )
        database.execute_sql(f"DROP TABLE {_STAGING}")


def _remove(
    database: pw.Database, kind: Schema, keys: Column, run_id: int, progress: Progress
) -> None:
    for part in progress.chunks(_("Removing rows"), len(keys)):
        _journal(database, kind, keys.iloc[part].tolist(), run_id)
        condition, values = bulk.among(database, KEY, keys.iloc[part].tolist())
        database.execute_sql(f"DELETE FROM {table_name(rows_of(kind))} WHERE {condition}", values)


def _journal(database: pw.Database, kind: Schema, keys: list[str], run_id: int) -> None:
    columns = bulk.quoted([KEY, "run_id", "line", *kind.columns])
    condition, values = bulk.among(database, KEY, keys)
    database.execute_sql(
        f"INSERT INTO {table_name(journal_of(kind))} (replaced_by, {columns}) "
        f"SELECT {run_id:d}, {columns} FROM {table_name(rows_of(kind))} WHERE {condition}",
        values,
    )


def _stamped(rows: pd.DataFrame, run_id: int) -> pd.DataFrame:
    return rows.assign(run_id=run_id, line=rows.index)


def update_where(
    database: pw.Database,
    kind: Schema,
    name: str,
    expression: str,
    values: Mapping[str, int | None],
) -> None:
    """Sets an inner column, unjournalled, where an SQL expression gives each text."""
    database.execute_sql(f"CREATE TEMP TABLE {_STAGING} (given TEXT PRIMARY KEY, wanted BIGINT)")
    wanted = col.integers(pa.array(values.values(), pa.int64()))
    bulk.insert(database, _STAGING, pd.DataFrame({"given": col.texts(values), "wanted": wanted}))
    database.execute_sql(
        f'UPDATE {kind.table} SET "{name}" = (SELECT wanted FROM {_STAGING} WHERE '
        f"given = {expression}) "
        f"WHERE {expression} IN (SELECT given FROM {_STAGING})"
    )
    database.execute_sql(f"DROP TABLE {_STAGING}")
