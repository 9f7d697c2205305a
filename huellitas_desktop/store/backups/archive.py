"""The backup file: a zip of one SQLite database. An old one is opened by the usual migrations."""

import hashlib
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from enum import Enum
from pathlib import Path

import peewee as pw

from huellitas_desktop.base.address import Address
from huellitas_desktop.base.errors import Refusal, reason_for
from huellitas_desktop.base.files import BACKUP_MEMBER, writing
from huellitas_desktop.base.home import PRIVATE_FILE, backups_folder, make_private_folder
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
    _thin_out(address, occasion, backups_folder())


def keep_copy(
    database: pw.Database, address: Address, occasion: Occasion, progress: Progress
) -> None:
    """Of the database as it is, whatever its schema. On SQLite, outside any transaction."""
    progress.step(_("Saving the backup"))
    with automatic(address, occasion) as path, packing(path, progress, make_folder=True) as made:
        transfer.copy_to_file(database, made, progress)


def has_daily(address: Address, day: date) -> bool:
    made = _made(address, Occasion.DAILY, backups_folder())
    return any(f"_{day.isoformat()}_" in path.name for path in made)


def lacks_daily(address: Address, folder: Path) -> bool:
    """Whether there is a daily backup, and the latest is not in that folder too."""
    latest = _made(address, Occasion.DAILY, backups_folder())[-1:]
    try:
        return any(not (folder / one.name).is_file() for one in latest)
    except OSError:
        return True


def copy_daily(address: Address, folder: Path, progress: Progress) -> None:
    """Gives another folder the latest, and keeps as many there as here."""
    if lacks_daily(address, folder):
        progress.step(_("Saving the backup"))
        latest = _made(address, Occasion.DAILY, backups_folder())[-1]
        with writing(folder / latest.name, make_folder=True, private=True, is_backup=True) as copy:
            shutil.copyfile(latest, copy)
            _thin_out(address, Occasion.DAILY, folder, room=1)


def note_copy(address: Address) -> None:
    """Remembers that a backup was made by hand just now, wherever it is."""
    with suppress(OSError):
        make_private_folder(backups_folder())
        _note(address).touch(PRIVATE_FILE)


def last_copied(address: Address) -> datetime | None:
    made = [one for occasion in Occasion for one in _made(address, occasion, backups_folder())]
    times = []
    for path in (*made, _note(address)):
        with suppress(FileNotFoundError):
            times.append(datetime.fromtimestamp(path.stat().st_mtime, UTC))
    return max(times, default=None)


def _note(address: Address) -> Path:
    return backups_folder() / f".by-hand_{_whose(address)}_"


def _whose(address: Address) -> str:
    return hashlib.sha256(address.url.encode()).hexdigest()[:6]


def _stem(address: Address, occasion: Occasion) -> str:
    return f"{occasion.value[0]}_{_whose(address)}_"


def _made(address: Address, occasion: Occasion, folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{_stem(address, occasion)}*.zip"))


def _thin_out(address: Address, occasion: Occasion, folder: Path, room: int = 0) -> None:
    for old in _made(address, occasion, folder)[: room - occasion.value[1]]:
        old.unlink(missing_ok=True)
