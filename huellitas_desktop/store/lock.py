"""The one writer lock. Both forms die with their process, so none is ever left behind."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import filelock
import peewee as pw

from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.progress import Progress

_ADVISORY_KEY = int.from_bytes(b"huellita")


@contextmanager
def writer_lock(database: pw.Database, progress: Progress | None) -> Iterator[bool]:
    """Waits for the lock until Cancel. With no `progress` it tries once, and yields the result."""
    take, release = _advisory(database) if _is_server(database) else _beside_file(database)
    while not (taken := take()) and progress:
        progress.step(_("Waiting for another import to finish"))
        progress.wait(0.1)
    try:
        yield taken
    finally:
        if taken:
            release()


def _is_server(database: pw.Database) -> bool:
    return isinstance(database, pw.PostgresqlDatabase)


def _advisory(database: pw.Database) -> tuple[Callable[[], bool], Callable[[], None]]:
    def take() -> bool:
        cursor = database.execute_sql("SELECT pg_try_advisory_lock(%s)", (_ADVISORY_KEY,))
        return bool(cursor.fetchone()[0])

    def release() -> None:
        with suppress(pw.PeeweeException):  # a lost connection has released it already
            database.execute_sql("SELECT pg_advisory_unlock(%s)", (_ADVISORY_KEY,))

    return take, release


def _beside_file(database: pw.Database) -> tuple[Callable[[], bool], Callable[[], None]]:
    # SQLite reports the real path, so two names for one file share a lock.
    path = database.execute_sql("PRAGMA database_list").fetchone()[2]
    lock = filelock.FileLock(f"{path}.lock")

    def take() -> bool:
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            return False
        except OSError as error:
            raise pw.OperationalError(error.strerror) from error
        return True

    return take, lock.release
