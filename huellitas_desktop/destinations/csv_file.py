"""CSV that Excel opens right, and that imports back unchanged."""

import codecs
from collections.abc import Iterable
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
        if len(rows):
            lines = col.joined([_cells(rows[field.name], field) for field in kind.fields], ",")
            file.write(("\r\n".join(lines.tolist()) + "\r\n").encode())


def _cells(values: Column, field: Field) -> Column:
    if field.type not in (FieldType.TEXT, FieldType.CODE):
        return written(values, field.type)
    text = guard(values)
    # A semicolon or a tab is quoted too: Excel may take either as the separator.
    needs_quotes = col.matches(text, r'[",;\t\r\n]')
    return col.map_distinct(text, lambda cell: '"' + cell.replace('"', '""') + '"', needs_quotes)
