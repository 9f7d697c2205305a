"""Each database's folder in the cache, and how long it stays."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

import peewee as pw
import pyarrow as pa

from huellitas_desktop.base.home import home_folder
from huellitas_desktop.store.cache import files

_UNUSED_SECONDS = 30 * 24 * 3600
_OWNER = "owner"
"""Names the database's file, if it is one, and was last touched when the folder was last used."""


def folder_of(database: pw.Database) -> Path:
    server = (database.connect_params.get(name) for name in ("host", "port", "user"))
    return home_folder() / "cache" / files.digest(database.database, *server)[:12]


def sweep(in_use: pw.Database) -> None:
    """Removes the folders of database files that are gone, and those long unused."""
    own = folder_of(in_use)
    with suppress(OSError):
        if own.is_dir():
            _note_use(in_use, own / _OWNER)
        for owner in list(own.parent.glob(f"*/{_OWNER}")):
            if owner.parent != own and _is_abandoned(owner):
                shutil.rmtree(owner.parent, ignore_errors=True)


def _note_use(database: pw.Database, owner: Path) -> None:
    if files.read(owner):
        os.utime(owner)
    else:
        is_file = isinstance(database, pw.SqliteDatabase)
        path = os.fsencode(Path(database.database).absolute()) if is_file else b""
        files.write(owner, pa.table({"path": [path]}))


def _is_abandoned(owner: Path) -> bool:
    if not (known := files.read(owner)):
        return False
    path = known["path"][0].as_py()
    is_gone = bool(path) and not Path(os.fsdecode(path)).exists()
    return is_gone or time.time() - owner.stat().st_mtime > _UNUSED_SECONDS
