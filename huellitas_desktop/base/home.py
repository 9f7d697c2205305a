"""The folder for this computer's settings, logs, backups and default database.

All of it is for its owner alone: it holds the shop's costs and its customers' addresses.
"""

import os
import stat
from contextlib import suppress
from pathlib import Path

import platformdirs

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
_OURS = (
    *("huellitas.db*", "demo.db*", "settings.json", "automation.*", "*.lock"),
    *("fault_*.txt", "backups", "runs", "drafts", "cache"),
)


def home_folder() -> Path:
    chosen = os.environ.get("HUELLITAS_HOME")
    folder = Path(chosen) if chosen else platformdirs.user_data_path("huellitas", appauthor=False)
    return folder.expanduser().absolute()


def make_home() -> Path:
    """Makes the home folder, or closes one that others can read."""
    home = make_private_folder(home_folder())
    about = home.stat()
    if os.name == "posix" and about.st_mode & 0o077:
        for pattern in _OURS:
            for path in home.glob(pattern):
                for one in (path, *path.rglob("*")):
                    _close(one)
        if not about.st_mode & stat.S_ISVTX:  # a folder for everyone, as /tmp is
            _close(home)
    return home


def _close(path: Path) -> None:
    with suppress(OSError):  # another user's, or on a disk that has no permissions
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~0o077)


def make_private_folder(folder: Path) -> Path:
    """Makes it and any missing folders above it. Those that exist are left as they are."""
    if not folder.is_dir() and folder != folder.parent:
        make_private_folder(folder.parent)
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    return folder


def backups_folder() -> Path:
    return home_folder() / "backups"


def settings_path(home: Path) -> Path:
    return home / "settings.json"
