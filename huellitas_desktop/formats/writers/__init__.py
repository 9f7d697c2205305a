"""Where rows go when they leave the database, one format a module."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.files import writing
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.writers import csv_file, json_file, xlsx_file
from huellitas_desktop.tables.schema import FieldSet

WRITERS: dict[str, Callable[..., None]] = {
    ".csv": csv_file.write,
    ".xlsx": xlsx_file.write,
    ".json": json_file.write,
}


def write_file(
    path: Path,
    kind: FieldSet,
    chunks: Iterable[pd.DataFrame],
    *,
    rows: int = 0,
    make_folder: bool = False,
) -> None:
    """The name's ending chooses the format. Too many `rows` for it are refused at once."""
    write = WRITERS.get(path.suffix.lower())
    if write is None:
        sentence = N_("End the file's name in .csv, .xlsx or .json, to choose its format.")
        raise Refusal("unknown-format", Message(sentence))
    if write is xlsx_file.write:
        xlsx_file.check_rows(rows)
    with writing(path, make_folder=make_folder) as partial, partial.open("wb") as file:
        write(file, kind, chunks)
