"""The invented files that a newcomer can try."""

from pathlib import Path

from huellitas_desktop.base.resources import RESOURCES
from huellitas_desktop.tables.schema import Schema


def samples_of(kind: Schema) -> list[Path]:
    return sorted((RESOURCES / "samples").glob(f"sample_{kind.name}*"))
