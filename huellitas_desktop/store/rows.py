"""Reads and writes a kind's rows, a set at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pandas as pd
import peewee as pw

from huellitas_desktop.core import columns as col
from huellitas_desktop.core.columns import Column
from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.keys import KEY, bounds_under
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.progress import CHUNK_ROWS, Progress
from huellitas_desktop.store import bulk
from huellitas_desktop.store.models import journal_of, rows_of, table_name

_STAGING = "hd_staging"


@contextmanager
def snapshot(database: pw.Database) -> Iterator[None]:
    """Several reads that see one state of the data, whoever loads meanwhile."""
    with database.atomic():
        if isinstance(database, pw.PostgresqlDatabase):
            database.execute_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def count(database: pw.Database, kind: Kind) -> int:
    return int(rows_of(kind).select().count(database))


def filled_counts(database: pw.Database, kind: Kind) -> tuple[int, dict[str, int]]:
    """How many rows there are, and how many have more than the default in each field."""
    counts = ", ".join(
        f'COUNT("{field.name}")'
        if field.default is None
        else f'COUNT(NULLIF("{field.name}", {bool(field.default)}))'
        for field in kind.fields
    )
    statement = f"SELECT COUNT(*), {counts} FROM {table_name(rows_of(kind))}"
    total, *filled = database.execute_sql(statement).fetchone()
    return total, dict(zip(kind.names, filled, strict=True))


def everything(database: pw.Database, kind: Kind, names: Sequence[str]) -> pd.DataFrame:
    return bulk.select(database, rows_of(kind), names)


def beside(database: pw.Database, kind: Kind, keys: Column, progress: Progress) -> pd.DataFrame:
    """For each key, in order, its stored row and `run_id`; all empty where there is none."""
    model, names = rows_of(kind), [KEY, "run_id", *kind.names]
    found = [bulk.select(database, model, names, "LIMIT 0")]
    if model.select().exists(database):
        wanted = keys[col.filled(keys)].drop_duplicates().sort_values()
        for part in progress.chunks(_("Comparing with the database"), len(wanted)):
            condition, values = bulk.among(database, KEY, wanted.iloc[part].tolist())
            found.append(bulk.select(database, model, names, f"WHERE {condition}", values))
    stored = pd.concat(found, ignore_index=True)
    return col.aligned(stored.drop(columns=KEY), stored[KEY], keys)


def keys_under(
    database: pw.Database, kind: Kind, prefixes: Sequence[str], progress: Progress
) -> Column:
    """The keys that go on from any of these leading parts, read off the primary key's index."""
    model = rows_of(kind)
    found = [bulk.select(database, model, [KEY], "LIMIT 0")]
    if model.select().exists(database):
        rest = f"WHERE {KEY} > {database.param} AND {KEY} < {database.param}"
        for prefix in prefixes:
            progress.check()
            found.append(bulk.select(database, model, [KEY], rest, bounds_under(prefix)))
    return pd.concat(found, ignore_index=True)[KEY]


def in_key_order(database: pw.Database, kind: Kind, progress: Progress) -> Iterator[pd.DataFrame]:
    rest = f"WHERE {KEY} > {database.param} ORDER BY {KEY} LIMIT {CHUNK_ROWS}"
    last = ""
    while len(rows := bulk.select(database, rows_of(kind), [KEY, *kind.names], rest, [last])):
        progress.check()
        yield rows
        last = rows[KEY].iloc[-1]


def add(
    database: pw.Database, kind: Kind, rows: pd.DataFrame, run_id: int, progress: Progress
) -> None:
    for part in progress.chunks(_("Adding rows"), len(rows)):
        bulk.insert(database, table_name(rows_of(kind)), _stamped(rows.iloc[part], run_id))


def replace(
    database: pw.Database, kind: Kind, rows: pd.DataFrame, run_id: int, progress: Progress
) -> None:
    """Overwrites stored rows, after copying them to the journal."""
    if rows.empty:
        return
    table = table_name(rows_of(kind))
    names = [KEY, "run_id", "line", *kind.names]
    columns = bulk.quoted(names)
    changes = ", ".join(f'"{name}" = excluded."{name}"' for name in names[1:])
    database.execute_sql(f"CREATE TEMP TABLE {_STAGING} AS SELECT {columns} FROM {table} LIMIT 0")
    for part in progress.chunks(_("Updating rows"), len(rows)):
        _journal(database, kind, rows[KEY].iloc[part].tolist(), run_id)
        bulk.insert(database, _STAGING, _stamped(rows.iloc[part], run_id))
    # SQLite needs the WHERE to tell ON CONFLICT from a join.
    database.execute_sql(
        f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {_STAGING} WHERE true "
        f"ON CONFLICT ({KEY}) DO UPDATE SET {changes}"
    )
    database.execute_sql(f"DROP TABLE {_STAGING}")


def remove(
    database: pw.Database, kind: Kind, keys: Column, run_id: int, progress: Progress
) -> None:
    for part in progress.chunks(_("Removing rows"), len(keys)):
        _journal(database, kind, keys.iloc[part].tolist(), run_id)
        condition, values = bulk.among(database, KEY, keys.iloc[part].tolist())
        database.execute_sql(f"DELETE FROM {table_name(rows_of(kind))} WHERE {condition}", values)


def _journal(database: pw.Database, kind: Kind, keys: list[str], run_id: int) -> None:
    columns = bulk.quoted([KEY, "run_id", "line", *kind.names])
    condition, values = bulk.among(database, KEY, keys)
    database.execute_sql(
        f"INSERT INTO {table_name(journal_of(kind))} (replaced_by, {columns}) "
        f"SELECT {run_id:d}, {columns} FROM {table_name(rows_of(kind))} WHERE {condition}",
        values,
    )


def _stamped(rows: pd.DataFrame, run_id: int) -> pd.DataFrame:
    return rows.assign(run_id=run_id, line=rows.index)
