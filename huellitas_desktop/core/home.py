"""The folder for this computer's settings, logs, backups and default database."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    chosen = os.environ.get("HUELLITAS_HOME")
    folder = Path(chosen) if chosen else platformdirs.user_data_path("huellitas", appauthor=False)
    return folder.expanduser().absolute()


def backups_folder() -> Path:
    return home_folder() / "backups"


def settings_path(home: Path) -> Path:
    return home / "settings.json"
