"""A folder in which files are dropped. They are moved within it, and never deleted."""

import itertools
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from huellitas_desktop.base.errors import Failure, reason_for
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.sources.file import FileSource

QUIET_SECONDS, QUIET_SECONDS_IN_MID_LINE = 10, 120
SECOND_LOOK_SECONDS = 1.0
_IN_PROGRESS = "in-progress"
_UNFINISHED = ("part", "partial", "crdownload", "download", "filepart", "opdownload", "tmp", "temp")
_IGNORED = re.compile(
    rf"(?i)^[.~]|~$|\.({'|'.join(_UNFINISHED)}|swp|lock|lck|bak|lnk|ini)$|^thumbs\.db$"
)

Signature = tuple[int, int]


@dataclass(frozen=True)
class DroppedFile(FileSource):
    """Moved out of the way of other watchers while it is loaded."""

    signature: Signature

    @property
    def folder(self) -> str:
        return self.path.parent.parent.name


@dataclass(frozen=True)
class DropFolder:
    path: Path

    def look(self, progress: Progress) -> tuple[dict[Path, Signature], list[Path]]:
        """The files that are complete, oldest first, and those still being written or edited."""
        with self._worded():
            for left in (self.path / _IN_PROGRESS).glob("*"):  # by a watcher that was killed
                _move(left, self.path)
            names = {path.name for path in self.path.iterdir()}
            files = [self.path / name for name in sorted(names) if not _IGNORED.search(name)]
            seen = {path: found for path in files if (found := _signature(path))}
        quiet = {
            p: found for p, found in seen.items() if _is_quiet(p, found) and not _in_use(p, names)
        }
        if quiet:
            progress.wait(SECOND_LOOK_SECONDS)
            writing = _open_for_writing()
            quiet = {
                path: found for path, found in quiet.items() if str(path.resolve()) not in writing
            }
        ready = {
            p: quiet[p] for p in sorted(quiet, key=quiet.__getitem__) if _signature(p) == quiet[p]
        }
        return ready, [path for path in seen if path not in ready]

    def claim(self, path: Path, signature: Signature) -> DroppedFile | None:
        """None if it has changed, is open in another program, or has been taken."""
        with self._worded():
            (self.path / _IN_PROGRESS).mkdir(exist_ok=True)
        with suppress(PermissionError, FileNotFoundError):
            if _signature(path) == signature:
                return DroppedFile(_move(path, self.path / _IN_PROGRESS), signature)
        self._tidy()
        return None

    def file_away(self, file: DroppedFile, *, loaded: bool) -> None:
        """One that grew meanwhile goes back, to be loaded whole."""
        if _signature(file.path) != file.signature:
            self.put_back(file)
        else:
            self._release(file, self.path / (_("loaded") if loaded else _("set aside")))

    def put_back(self, file: DroppedFile) -> None:
        self._release(file, self.path)

    def _release(self, file: DroppedFile, folder: Path) -> None:
        with self._worded(), suppress(FileNotFoundError):
            folder.mkdir(exist_ok=True)
            _move(file.path, folder)
        self._tidy()

    def _tidy(self) -> None:
        with suppress(OSError):
            (self.path / _IN_PROGRESS).rmdir()

    @contextmanager
    def _worded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            sentence = N_(
                "The folder {path} cannot be used: {reason}. Check that it is connected, and that "
                "you may change it."
            )
            raise Failure(
                "folder", Message(sentence, path=self.path, reason=reason_for(error))
            ) from error


def _signature(path: Path) -> Signature | None:
    with suppress(FileNotFoundError):
        if path.is_file():
            about = path.stat()
            return about.st_mtime_ns, about.st_size
    return None


def _is_quiet(path: Path, signature: Signature) -> bool:
    age = abs(time.time() - signature[0] / 1e9)  # another computer's clock may be ahead
    if QUIET_SECONDS <= age < QUIET_SECONDS_IN_MID_LINE:
        with suppress(OSError), path.open("rb") as file:  # a last line cut short would still load
            file.seek(max(signature[1] - 2, 0))
            return file.read().endswith((b"\n", b"\r", b"\0", b"]", b">"))
    return age >= QUIET_SECONDS_IN_MID_LINE


def _open_for_writing() -> set[str]:
    """Only Linux says. Windows refuses to move such a file, which serves as well."""
    import psutil

    processes = psutil.process_iter(["open_files"]) if psutil.LINUX else ()
    files = (file for process in processes for file in process.info["open_files"] or ())
    return {file.path for file in files if file.mode != "r"}


def _in_use(path: Path, names: set[str]) -> bool:
    """By the file that Excel, LibreOffice or a browser keeps beside it meanwhile."""
    name = path.name
    beside = (
        f"~${name}",
        f"~${name[2:]}",
        f".~lock.{name}#",
        *(f"{name}.{end}" for end in _UNFINISHED),
    )
    return not names.isdisjoint(beside)


def _move(path: Path, folder: Path) -> Path:
    """Never over another file."""
    others = (f"{path.stem} ({number}){path.suffix}" for number in itertools.count(2))
    places = (folder / name for name in itertools.chain([path.name], others))
    return path.rename(next(place for place in places if not place.exists()))
