"""Finds the files shipped in `resources/` and `docs/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folders inside the package; a checkout has them beside the package.
_SHIPPED = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES, MANUAL = _SHIPPED / "resources", _SHIPPED / "docs"


@cache
def vocabulary(name: str) -> dict[str, Any]:
    """One of the word lists kept as data in `resources/vocabulary/`."""
    return tomllib.loads((RESOURCES / "vocabulary" / f"{name}.toml").read_text(encoding="utf-8"))
