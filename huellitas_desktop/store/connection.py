"""Opens a database, and words whatever goes wrong with it."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any

import peewee as pw
import psycopg

from huellitas_desktop.core.address import Address, LocalFile, Server
from huellitas_desktop.core.errors import Failure
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.store import archive, migrations, rows
from huellitas_desktop.store.lock import writer_lock

DATABASE_ERRORS = (pw.PeeweeException, sqlite3.Error, psycopg.Error)
CONNECT_SECONDS = 8
BUSY_SECONDS = 15


@contextmanager
def open_database(address: Address, progress: Progress, *, create: bool) -> Iterator[pw.Database]:
    """A connection for the calling thread, at today's schema.

    Without `create`, a database that has none of our tables is left so, and reads as empty.
    """
    database = _define(address, create)
    try:
        database.connect()
        if isinstance(address, Server):
            _prepare_session(database)
        version = migrations.version_of(database)
        if version == 0 and not create:
            database = _scratch(database)
        elif version < len(migrations.STEPS):
            with writer_lock(database, progress):
                if isinstance(database, pw.SqliteDatabase):
                    database.execute_sql("PRAGMA page_size = 16384")  # heeded only by a new file
                    database.execute_sql("PRAGMA journal_mode = WAL")
                _migrate(database, address, progress)
        with progress.interrupting(partial(_interrupt, database.connection())):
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
    with closing(_scratch(pw.SqliteDatabase(":memory:"))) as database:
        yield database


def _interrupt(connection: Any) -> None:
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
    is_old = 0 < migrations.version_of(database) < len(migrations.STEPS)
    if is_old and isinstance(address, LocalFile):
        archive.keep_copy(database, address, archive.Occasion.UPGRADE, progress)
    migrations.migrate(database)


def _define(address: Address, create: bool) -> pw.Database:
    if isinstance(address, LocalFile):
        absent = address.path.parent.is_dir() and not address.path.exists()
        path = ":memory:" if absent and not create else str(address.path)
        return pw.SqliteDatabase(path, timeout=BUSY_SECONDS, pragmas={"cache_size": -16_000})
    name = address.database or address.user or "postgres"
    parameters = server_parameters(address)
    return pw.PostgresqlDatabase(name, prefer_psycopg3=True, encoding="utf8", **parameters)


def server_parameters(address: Server) -> dict[str, Any]:
    parameters = {
        "host": address.host,
        "port": address.port,
        "dbname": address.database,
        "user": address.user,
        "password": address.password,
        "connect_timeout": CONNECT_SECONDS,
        "keepalives_idle": 30,
        "keepalives_interval": 10,
        "keepalives_count": 3,
        "application_name": "huellitas",
        **dict(address.options),
    }
    return {name: value for name, value in parameters.items() if value}


def _prepare_session(database: pw.Database) -> None:
    database.execute_sql(
        "SET datestyle = ISO; SET jit = off; SET work_mem = '64MB'; SET tcp_keepalives_idle = 30"
    )
    # So that a killed counter frees the lock at once. Servers before 14, or on Windows, lack it.
    with suppress(pw.PeeweeException):
        database.execute_sql("SET client_connection_check_interval = 1000")


def _scratch(database: pw.Database) -> pw.Database:
    """Empty tables that last only as long as the connection."""
    if isinstance(database, pw.SqliteDatabase):
        database.close()
        database = pw.SqliteDatabase(":memory:")
    else:
        database.execute_sql("SET search_path = pg_temp")
    for step in migrations.STEPS:
        step(database)
    return database


def failure(address: Address, error: BaseException) -> Failure:
    reason = " ".join(str(error).strip().split("\n")[0].split()).rpartition("FATAL: ")[2]
    reason = reason.rpartition("failed: ")[2] if reason.startswith("connection") else reason
    code = "database"
    if isinstance(address, Server):
        code = "password" if "password" in reason else code
        reason = reason.replace(address.password, "…") if address.password else reason
        sentence = N_(
            "The database at {address} could not be used: {reason}. Check that the server is on "
            "and the network is up, then check the address, user and password."
        )
        if "FATAL" in str(error) and "database system" not in reason and "terminat" not in reason:
            sentence = N_(
                "The server at {address} refused: {reason}. Check the database's name, user and "
                "password."
            )
    elif "locked" in reason:
        sentence = N_(
            "The database {address} is locked by another program. Close it and try again."
        )
    else:
        sentence = N_(
            "The database {address} could not be used: {reason}. Check that it is a Huellitas "
            "database, and that its folder exists and has free space."
        )
    return Failure(code, Message(sentence, address=address, reason=reason.rstrip(".")))
