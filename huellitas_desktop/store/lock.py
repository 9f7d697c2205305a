"""The one writer lock. Both forms die with their process, so none is ever left behind."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import filelock
import peewee as pw

from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.progress import Progress

_ADVISORY_KEY = int.from_bytes(b"huellita")


Lock = tuple[Callable[[], bool], Callable[[], None]]
"""How to try for it, and how to release it."""


def writer_lock(database: pw.Database, progress: Progress | None) -> AbstractContextManager[bool]:
    """Waits for the lock until Cancel. With no `progress` it tries once, and yields the result."""
    if isinstance(database, pw.PostgresqlDatabase):
        return _held(_advisory(database), progress)
    # SQLite reports the real path, so two names for one file share a lock.
    path = database.execute_sql("PRAGMA database_list").fetchone()[2]
    return file_lock(Path(f"{path}.lock"), progress)


def file_lock(path: Path, progress: Progress | None) -> AbstractContextManager[bool]:
    return _held(_on_file(path), progress)


@contextmanager
def _held(lock: Lock, progress: Progress | None) -> Iterator[bool]:
    take, release = lock
    while not (taken := take()) and progress:
        progress.step(_("Waiting for another import to finish"))
        progress.wait(0.1)
    try:
        yield taken
    finally:
        if taken:
            release()


def _advisory(database: pw.Database) -> Lock:
    def take() -> bool:
        cursor = database.execute_sql("SELECT pg_try_advisory_lock(%s)", (_ADVISORY_KEY,))
        return bool(cursor.fetchone()[0])

    def release() -> None:
        with suppress(pw.PeeweeException):  # a lost connection has released it already
            database.execute_sql("SELECT pg_advisory_unlock(%s)", (_ADVISORY_KEY,))

    return take, release


def _on_file(path: Path) -> Lock:
    lock = filelock.FileLock(path)

    def take() -> bool:
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            return False
        except OSError as error:
            raise pw.OperationalError(error.strerror) from error
        return True

    return take, lock.release
