"""Sheets with a stray cell far from the rest.

The fast parser lays out a sheet's whole rectangle, at 32 bytes a cell. So where that is mostly
empty, it is given the sheet without its empty rows.
"""

import io
import zipfile
from collections.abc import Mapping

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.readers.spreadsheets.details import Place
from huellitas_desktop.tables.letters import column_letters
from huellitas_desktop.values.text import shorten

_FREE_CELLS, _MOST_CELLS = 500_000, 12_000_000
_EMPTY_FOR_EACH_FILLED = 20


def is_sparse(height: int, width: int, filled: int) -> bool:
    return height * width > max(_FREE_CELLS, filled * _EMPTY_FOR_EACH_FILLED)


def check_closed_up(sheet: str, height: int, filled: int, furthest: Place) -> None:
    """Refuses a sheet that is still huge and empty, for its cell that is `furthest` right."""
    row, column = furthest
    if height * (column + 1) > _MOST_CELLS and is_sparse(height, column + 1, filled):
        sentence = N_(
            "Cell {cell} of the sheet “{name}” is far to the right of the rest. Delete the columns "
            "after the table, and save the file again."
        )
        cell = f"{column_letters(column + 1)}{row + 1}"
        raise Refusal("stray-cell", Message(sentence, cell=cell, name=shorten(sheet)))


def with_members(archive: zipfile.ZipFile, members: Mapping[str, bytes]) -> bytes:
    """A copy of the archive, in which these have another content."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, members[name] if name in members else archive.read(name))
    return content.getvalue()
