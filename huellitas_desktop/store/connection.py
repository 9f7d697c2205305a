"""Opens a database, at today's schema."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any

import peewee as pw
import psycopg

from huellitas_desktop.base.address import Address, Server
from huellitas_desktop.base.home import PRIVATE_FILE
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store import migrations
from huellitas_desktop.store.backups import archive
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.store.database.failures import DATABASE_ERRORS, failure
from huellitas_desktop.store.database.lock import writer_lock
from huellitas_desktop.store.database.network_folders import refuse_network_folder
from huellitas_desktop.store.database.server import ServerDatabase, check_can_see
from huellitas_desktop.store.records.models import SchemaVersion

BUSY_SECONDS = 15


@contextmanager
def connect(
    address: Address,
    progress: Progress,
    after_upgrade: Callable[[pw.Database], None],
    *,
    create: bool,
) -> Iterator[pw.Database]:
    """A connection for the calling thread, at today's schema.

    Without `create`, a database that has none of our tables is left so, and reads as empty.
    `after_upgrade` works out what a migration leaves to today's code, in the same transaction.
    """
    database = _define(address, create)
    try:
        database.connect()
        if isinstance(address, Server):
            check_can_see(database.connection(), [table_name(SchemaVersion)])
        version = migrations.version_of(database)
        if version == 0 and not create:
            database.close()
            database = _scratch()
        elif version < len(migrations.STEPS):
            with writer_lock(database, progress):
                if isinstance(database, pw.SqliteDatabase):
                    database.execute_sql("PRAGMA page_size = 16384")  # heeded only by a new file
                    database.execute_sql("PRAGMA journal_mode = WAL")
                _migrate(database, address, after_upgrade, progress)
        with progress.interrupting(partial(interrupt, database.connection())):
            yield database
    except DATABASE_ERRORS as error:
        progress.check()
        raise failure(address, error) from None  # the driver's own text may quote the address
    finally:
        with suppress(*DATABASE_ERRORS):
            database.close()


@contextmanager
def empty_database() -> Iterator[pw.Database]:
    with closing(_scratch()) as database:
        yield database


def interrupt(connection: Any) -> None:
    """Stops the statement that is running, if any is."""

    def stop(how: Callable[[], None]) -> None:
        with suppress(*DATABASE_ERRORS):
            how()

    if isinstance(connection, sqlite3.Connection):
        stop(connection.interrupt)
    elif connection.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
        threading.Thread(target=stop, args=[connection.cancel_safe], daemon=True).start()


def _migrate(
    database: pw.Database,
    address: Address,
    after_upgrade: Callable[[pw.Database], None],
    progress: Progress,
) -> None:
    # Asked again, since another counter may have migrated it during the wait for the lock.
    if 0 < migrations.version_of(database) < len(migrations.STEPS):
        archive.keep_copy(database, address, archive.Occasion.UPGRADE, progress)
    with database.atomic():
        migrations.migrate(database)
        after_upgrade(database)


def _define(address: Address, create: bool) -> pw.Database:
    if isinstance(address, Server):
        return ServerDatabase(address)
    path = str(address.path)
    refuse_network_folder(address.path)
    if address.path.parent.is_dir() and not address.path.exists():
        if create:
            with suppress(OSError):  # SQLite then says why; its own files copy the permissions
                address.path.touch(PRIVATE_FILE)
        else:
            path = ":memory:"
    return pw.SqliteDatabase(path, timeout=BUSY_SECONDS, pragmas={"cache_size": -16_000})


def _scratch() -> pw.Database:
    """Empty tables that last only as long as the connection."""
    database = pw.SqliteDatabase(":memory:")
    for step in migrations.STEPS:
        step(database)
    return database
