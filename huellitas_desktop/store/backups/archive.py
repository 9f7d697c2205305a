"""The backup file: a zip of one SQLite database. An old one is opened by the usual migrations."""

import hashlib
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from enum import Enum
from pathlib import Path

import peewee as pw

from huellitas_desktop.base.address import Address, LocalFile
from huellitas_desktop.base.errors import Refusal, reason_for
from huellitas_desktop.base.files import BACKUP_MEMBER, writing
from huellitas_desktop.base.home import backups_folder
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store.backups import transfer

_CHUNK_BYTES = 4 << 20


class Occasion(Enum):
    """Why a backup was made unasked, and how many of those are kept for each database."""

    DAILY = "daily", 14
    UPGRADE = "before-upgrade", 5
    RESTORE = "before-restore", 5


@contextmanager
def packing(path: Path, progress: Progress, *, make_folder: bool = False) -> Iterator[Path]:
    """Yields where to make the database that becomes the backup."""
    with (
        writing(path, make_folder=make_folder, private=True, is_backup=True) as partial,
        tempfile.TemporaryDirectory() as folder,
    ):
        yield (made := Path(folder) / BACKUP_MEMBER)
        size = made.stat().st_size
        with (
            zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open(BACKUP_MEMBER, "w", force_zip64=True) as member,
            made.open("rb") as file,
        ):
            while chunk := file.read(_CHUNK_BYTES):
                progress.step(_("Saving the backup"), file.tell() / size)
                member.write(chunk)


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        made = Path(folder) / BACKUP_MEMBER
        try:
            with (
                zipfile.ZipFile(path) as zipped,
                zipped.open(BACKUP_MEMBER) as member,
                made.open("wb") as file,
            ):
                shutil.copyfileobj(member, file)
        except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError) as error:
            raise not_a_backup(path) from error
        except OSError as error:
            sentence = N_("“{path}” could not be unpacked: {reason}.")
            text = Message(sentence, path=path, reason=reason_for(error))
            raise Refusal("cannot-read", text) from error
        yield made


def not_a_backup(path: Path) -> Refusal:
    sentence = N_("“{path}” is not a Huellitas backup, or is damaged. Nothing was changed.")
    return Refusal("not-a-backup", Message(sentence, path=path))


@contextmanager
def automatic(address: Address, occasion: Occasion) -> Iterator[Path]:
    """Yields the path for a backup. Once it is written, the oldest of its sort make room."""
    yield backups_folder() / f"{_stem(address, occasion)}{datetime.now():%Y-%m-%d_%H-%M-%S_%f}.zip"
    for old in _made(address, occasion)[: -occasion.value[1]]:
        old.unlink(missing_ok=True)


def keep_copy(
    database: pw.Database, address: Address, occasion: Occasion, progress: Progress
) -> None:
    """Of the database as it is, whatever its schema. On SQLite, outside any transaction."""
    progress.step(_("Saving the backup"))
    with automatic(address, occasion) as path, packing(path, progress, make_folder=True) as made:
        transfer.copy_to_file(database, made, progress)


def has_daily(address: LocalFile, day: date) -> bool:
    return any(f"_{day.isoformat()}_" in path.name for path in _made(address, Occasion.DAILY))


def _stem(address: Address, occasion: Occasion) -> str:
    return f"{occasion.value[0]}_{hashlib.sha256(address.url.encode()).hexdigest()[:6]}_"


def _made(address: Address, occasion: Occasion) -> list[Path]:
    return sorted(backups_folder().glob(f"{_stem(address, occasion)}*.zip"))
