"""Copies every table from one database to another, of either sort."""

from collections.abc import Iterator, Sequence
from typing import Any

import peewee as pw

from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.run import Status
from huellitas_desktop.store import bulk
from huellitas_desktop.store.models import MODELS, RunRecord, SavedRecipe, Schema, table_name

_READ_AS = {"DATE": "TEXT", "DATETIME": "TEXT", "BOOL": "INTEGER"}
_ROWS_AT_ONCE = 20_000
_BLOBS_AT_ONCE = 16


def has_data(database: pw.Database) -> bool:
    """Every stored row came with a load."""
    loads = RunRecord.status.in_([Status.LOADED.value, Status.UNDONE.value])
    return bool(
        RunRecord.select().where(loads).exists(database) or SavedRecipe.select().exists(database)
    )


def replace_all(source: pw.Database, target: pw.Database, progress: Progress) -> None:
    """Both are at today's schema. The caller holds a transaction on each."""
    for at, model in enumerate(MODELS):
        if model is not Schema:
            target.execute_sql(f"DELETE FROM {table_name(model)}")
            for chunk in _chunks(source, model):
                progress.step(_("Copying the data"), at / len(MODELS))
                _insert(target, model, chunk)
    if isinstance(target, pw.PostgresqlDatabase):
        runs = table_name(RunRecord)
        # Never downwards, since a sequence is not rolled back with the transaction.
        sequence = f"pg_get_serial_sequence('{runs}', 'id')"
        target.execute_sql(
            f"SELECT setval({sequence}, GREATEST(MAX(id), nextval({sequence}) - 1, 1)) FROM {runs}"
        )


def _chunks(database: pw.Database, model: type[pw.Model]) -> Iterator[Sequence[Any]]:
    types = {field.name: field.field_type for field in model._meta.sorted_fields}
    columns = (
        f'CAST("{name}" AS {_READ_AS[of]})' if of in _READ_AS else f'"{name}"'
        for name, of in types.items()
    )
    is_server = isinstance(database, pw.PostgresqlDatabase)
    cursor = database.connection().cursor("hd_transfer") if is_server else database.cursor()
    try:
        cursor.execute(f"SELECT {', '.join(columns)} FROM {table_name(model)}")
        size = _BLOBS_AT_ONCE if "BLOB" in types.values() else _ROWS_AT_ONCE
        while chunk := cursor.fetchmany(size):
            yield chunk
    finally:
        cursor.close()


def _insert(database: pw.Database, model: type[pw.Model], chunk: Sequence[Any]) -> None:
    names = [field.name for field in model._meta.sorted_fields]
    into, cursor = f"{table_name(model)} ({bulk.quoted(names)})", database.cursor()
    if isinstance(database, pw.SqliteDatabase):
        cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join('?' * len(names))})", chunk)
        return
    with cursor.copy(f"COPY {into} FROM STDIN") as copy:
        for values in chunk:
            copy.write_row(values)
