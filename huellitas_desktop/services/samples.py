"""The invented files that a newcomer can try."""

from pathlib import Path

from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.resources import RESOURCES


def samples_of(kind: Kind) -> list[Path]:
    return sorted((RESOURCES / "samples").glob(f"sample_{kind.name}*"))
