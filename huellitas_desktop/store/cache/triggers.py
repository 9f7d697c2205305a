"""Sets aside the triggers that stamp a whole table at any write to it or to its journal.

They keep the cache true when another program writes. A writer that stamps for itself does
without them: on SQLite they run for every row.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import peewee as pw

from huellitas_desktop.store.database import bulk


@contextmanager
def set_aside(database: pw.Database, tables: Sequence[str]) -> Iterator[None]:
    """Only within the caller's transaction, which a failure of the block must roll back."""
    with database.transaction():
        if isinstance(database, pw.SqliteDatabase):
            theirs, values = bulk.among(database, "tbl_name", list(tables))
            listed = (
                f"SELECT name, sql FROM sqlite_master WHERE name GLOB 'hd_stamp_*' AND {theirs}"
            )
            triggers = dict(database.execute_sql(listed, values).fetchall())
            before, after = [f"DROP TRIGGER {name}" for name in triggers], list(triggers.values())
        else:
            before = ["SET LOCAL huellitas.stamping = on"]
            after = ["SET LOCAL huellitas.stamping = off"]
        for statement in before:
            database.execute_sql(statement)
        yield
        for statement in after:
            database.execute_sql(statement)
