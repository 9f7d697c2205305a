"""CSV that Excel opens right, and that imports back unchanged."""

import codecs
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import pandas as pd

from huellitas_desktop.core import columns as col
from huellitas_desktop.core.columns import Column
from huellitas_desktop.core.formulas import guard
from huellitas_desktop.core.kind import Field, FieldType, Kind
from huellitas_desktop.core.numbers import written


def write(file: BinaryIO, kind: Kind, chunks: Iterable[pd.DataFrame]) -> None:
    file.write(codecs.BOM_UTF8 + ",".join(kind.names).encode() + b"\r\n")
    for rows in chunks:
        _write_lines(file, [_cells(rows[field.name], field) for field in kind.fields])


def write_cells(file: BinaryIO, rows: Sequence[Sequence[str]]) -> None:
    """Any table of text, its header first. A negative number is left as one."""
    file.write(codecs.BOM_UTF8)
    columns = [col.texts(cells) for cells in zip(*rows, strict=True)]
    _write_lines(file, [_quoted(c.where(col.matches(c, r"^-[\d.,]*$"), guard(c))) for c in columns])


def _write_lines(file: BinaryIO, columns: list[Column]) -> None:
    if len(columns[0]):
        file.write(("\r\n".join(col.joined(columns, ",").tolist()) + "\r\n").encode())


def _cells(values: Column, field: Field) -> Column:
    if field.type in (FieldType.TEXT, FieldType.CODE):
        return _quoted(guard(values))
    return written(values, field.type)


def _quoted(text: Column) -> Column:
    # A semicolon or a tab is quoted too: Excel may take either as the separator.
    needs_quotes = col.matches(text, r'[",;\t\r\n]')
    return col.map_distinct(text, lambda cell: '"' + cell.replace('"', '""') + '"', needs_quotes)
