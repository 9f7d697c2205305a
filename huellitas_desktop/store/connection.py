"""Opens a database, at today's schema."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any

import peewee as pw
import psycopg

from huellitas_desktop.base.address import Address
from huellitas_desktop.base.address import Server
from huellitas_desktop.base.home import PRIVATE_FILE
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store.backups import archive
from huellitas_desktop.store import migrations
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.database.failures import DATABASE_ERRORS
from huellitas_desktop.store.database.failures import failure
from huellitas_desktop.store.database.lock import writer_lock
from huellitas_desktop.store.records.models import SchemaVersion
from huellitas_desktop.store.records.models import table_name
from huellitas_desktop.store.database.network_folders import refuse_network_folder
from huellitas_desktop.store.database.server import ServerDatabase
from huellitas_desktop.store.database.server import check_can_see

BUSY_SECONDS = 15


@contextmanager
def open_database(address: Address, progress: Progress, *, create: bool) -> Iterator[pw.Database]:
    """A connection for the calling thread, at today's schema.

    Without `create`, a database that has none of our tables is left so, and reads as empty.
    """
    database = _define(address, create)
    try:
        database.connect()
        version = migrations.version_of(database)
        if version == 0 and isinstance(address, Server):
            check_can_see(database.connection(), [table_name(SchemaVersion)])
        if version == 0 and not create:
            database.close()
            database = _scratch()
        elif version < len(migrations.STEPS):
            with writer_lock(database, progress):
                if isinstance(database, pw.SqliteDatabase):
                    database.execute_sql("PRAGMA page_size = 16384")  # heeded only by a new file
                    database.execute_sql("PRAGMA journal_mode = WAL")
                _migrate(database, address, progress)
        with progress.interrupting(partial(interrupt, database.connection())):
            yield database
    except DATABASE_ERRORS as error:
        progress.check()
        raise failure(address, error) from None  # the driver's own text may quote the address
    finally:
        with suppress(*DATABASE_ERRORS):
            database.close()


@contextmanager
def open_snapshot(address: Address, progress: Progress) -> Iterator[pw.Database]:
    """For several reads that must see one state of the data."""
    with open_database(address, progress, create=False) as database, rows.snapshot(database):
        yield database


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


def _migrate(database: pw.Database, address: Address, progress: Progress) -> None:
    # Asked again, since another counter may have migrated it during the wait for the lock.
    if 0 < migrations.version_of(database) < len(migrations.STEPS):
        archive.keep_copy(database, address, archive.Occasion.UPGRADE, progress)
    migrations.migrate(database)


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
