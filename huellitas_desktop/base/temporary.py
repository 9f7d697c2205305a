"""Temporary files, kept where the next start can clear what a kill leaves.

They hold whole copies of the database. Each process has a folder for them in the home folder, and
a lock on it that the system releases however the process ends.
"""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from huellitas_desktop.base.home import PRIVATE_FILE, make_home, make_private_folder

SQLITE_COMPANIONS = ("-wal", "-shm", "-journal", ".lock")
_NOTE, _PARTIAL = ".note", ".partial"


@contextmanager
def own_temporary_folder() -> Iterator[None]:
    """Sends all that `tempfile` makes, a library's files too, to this process's folder."""
    with ExitStack() as cleanup:
        with suppress(OSError):  # opening the workspace says what is wrong with the home folder
            root = make_private_folder(make_home() / "temporary")
            for left in root.glob("*/"):
                with suppress(OSError):  # which a lock's Timeout is: that process is alive
                    _clear(left, _locked(left))
            folder = root / uuid.uuid4().hex
            cleanup.callback(_clear, folder, _locked(folder))
            cleanup.callback(setattr, tempfile, "tempdir", tempfile.tempdir)
            tempfile.tempdir = str(make_private_folder(folder))
        yield


@contextmanager
def partial_beside(path: Path) -> Iterator[Path]:
    """Yields a temporary name in the folder of `path`, and leaves a note of where it is."""
    partial = path.absolute().with_name(f".{uuid.uuid4().hex}{_PARTIAL}")
    with ExitStack() as cleanup:
        with suppress(OSError):  # a full home disk must not stop an export to another
            note = Path(tempfile.gettempdir(), partial.stem + _NOTE)
            cleanup.callback(note.unlink, missing_ok=True)
            note.touch(PRIVATE_FILE)
            note.write_bytes(os.fsencode(partial))
        cleanup.callback(_remove_partial, partial)
        yield partial


def _locked(folder: Path) -> filelock.BaseFileLock:
    lock = filelock.FileLock(f"{folder}.lock", mode=PRIVATE_FILE)
    lock.acquire(blocking=False)
    return lock


def _clear(folder: Path, lock: filelock.BaseFileLock) -> None:
    for note in folder.glob(f".*{_NOTE}"):
        with suppress(OSError):
            _remove_partial(Path(os.fsdecode(note.read_bytes())))
    shutil.rmtree(folder, ignore_errors=True)
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def _remove_partial(partial: Path) -> None:
    """With the files that SQLite keeps beside one that is a database."""
    if partial.suffix == _PARTIAL:
        for ending in ("", *SQLITE_COMPANIONS):
            with suppress(OSError):
                Path(f"{partial}{ending}").unlink()
