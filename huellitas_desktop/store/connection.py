"""Opens a database, at today's schema.

What only a server or an upgrade needs is imported for those, since it takes most of a second.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any

import peewee as pw

from huellitas_desktop.base.address import Address, Server
from huellitas_desktop.base.home import PRIVATE_FILE
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store import migrations
from huellitas_desktop.store.database.failures import database_errors, failure
from huellitas_desktop.store.database.lock import writer_lock
from huellitas_desktop.store.database.network_folders import refuse_network_folder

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
            from huellitas_desktop.store.database.server import check_can_see

            check_can_see(database.connection(), [migrations.VERSION_TABLE])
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
    except database_errors() as error:
        progress.check()
        raise failure(address, error) from None  # the driver's own text may quote the address
    finally:
        with suppress(*database_errors()):
            database.close()


@contextmanager
def empty_database() -> Iterator[pw.Database]:
    with closing(_scratch()) as database:
        yield database


def interrupt(connection: Any) -> None:
    """Stops the statement that is running, if any is."""

    def stop(how: Callable[[], None]) -> None:
        with suppress(*database_errors()):
            how()

    if isinstance(connection, sqlite3.Connection):
        stop(connection.interrupt)
        return
    from psycopg.pq import TransactionStatus

    if connection.info.transaction_status == TransactionStatus.ACTIVE:
        threading.Thread(target=stop, args=[connection.cancel_safe], daemon=True).start()


def _migrate(
    database: pw.Database,
    address: Address,
    after_upgrade: Callable[[pw.Database], None],
    progress: Progress,
) -> None:
    from huellitas_desktop.store.backups import archive

    # Asked again, since another counter may have migrated it during the wait for the lock.
    if 0 < migrations.version_of(database) < len(migrations.STEPS):
        archive.keep_copy(database, address, archive.Occasion.UPGRADE, progress)
    with database.atomic():
        migrations.migrate(database)
        after_upgrade(database)


def _define(address: Address, create: bool) -> pw.Database:
    if isinstance(address, Server):
        from huellitas_desktop.store.database.server import ServerDatabase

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
