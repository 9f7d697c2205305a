"""Writing a file so that it is either whole or not there, and never in a database's place."""

import errno
import os
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from huellitas_desktop.base.errors import Failure, Refusal, reason_for
from huellitas_desktop.base.home import PRIVATE_FILE, home_folder, make_private_folder
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.temporary import SQLITE_COMPANIONS, partial_beside

BACKUP_MEMBER = "huellitas.db"
_SMALLEST_DATABASE = 512  # bytes: one page


@contextmanager
def writing(
    path: Path, *, make_folder: bool = False, private: bool = False, is_backup: bool = False
) -> Iterator[Path]:
    """Yields a temporary path, which takes the place of `path` once the block ends well.

    A `private` file, and any in the home folder, is for its owner alone. Any other keeps the
    permissions of the one that it replaces.
    """
    try:
        _refuse_database(path)
        if not is_backup:
            _refuse_backup(path)
        if make_folder:
            make_private_folder(path.parent)
        with partial_beside(path) as partial:
            if private or path.absolute().is_relative_to(home_folder()):
                partial.touch(PRIVATE_FILE)
            elif path.is_file():
                partial.touch(PRIVATE_FILE)
                with suppress(OSError):  # a disk that has no permissions
                    shutil.copymode(path, partial)
            yield partial
            partial.replace(path)
    except OSError as error:
        sentence = N_(
            "“{path}” could not be written: {reason}. Check that the folder exists and has free "
            "space, and that the file is not open in another program."
        )
        raise Failure(
            "cannot-write", Message(sentence, path=path, reason=reason_for(error))
        ) from error


def _refuse_database(path: Path) -> None:
    owners = (Path(str(path).removesuffix(ending)) for ending in SQLITE_COMPANIONS)
    if any(map(_is_database, {path, *owners})):
        sentence = N_(
            "“{path}” is a database, or part of one, and was left alone. Choose another name."
        )
        raise Refusal("is-a-database", Message(sentence, path=path))


def _refuse_backup(path: Path) -> None:
    if path.is_file():
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            if BACKUP_MEMBER in archive.namelist():
                sentence = N_("“{path}” is a backup, and was left alone. Choose another name.")
                raise Refusal("is-a-backup", Message(sentence, path=path))


def _is_database(path: Path) -> bool:
    """Asks SQLite: opening and closing the file ourselves would drop this process's locks on it."""
    if not path.is_file() or path.stat().st_size < _SMALLEST_DATABASE:
        return False
    uri = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN:  # so it cannot be told what it is
            raise PermissionError(errno.EACCES, "") from error
        return error.sqlite_errorcode != sqlite3.SQLITE_NOTADB
    return True
