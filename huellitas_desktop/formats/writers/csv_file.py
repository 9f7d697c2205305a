"""CSV that Excel opens right, and that imports back unchanged."""

import codecs
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import pandas as pd
import pyarrow as pa

from huellitas_desktop.base import threads
from huellitas_desktop.tables.schema import Field, FieldSet
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.formulas import guard
from huellitas_desktop.values.numbers import written


def write(file: BinaryIO, kind: FieldSet, chunks: Iterable[pd.DataFrame]) -> None:
    file.write(codecs.BOM_UTF8 + ",".join(kind.names).encode() + b"\r\n")

    def lines(rows: pd.DataFrame) -> pa.Buffer:
        return _lines([_cells(rows[field.name], field) for field in kind.fields])

    file.writelines(threads.mapped(lines, chunks, workers=2))


def write_cells(file: BinaryIO, rows: Sequence[Sequence[str]]) -> None:
    """Any table of text, its header first. A negative number is left as one."""
    file.write(codecs.BOM_UTF8)
    columns = [col.texts(cells) for cells in zip(*rows, strict=True)]
    file.write(_lines([_quoted(c.where(col.matches(c, r"^-[\d.,]*$"), guard(c))) for c in columns]))


def _lines(columns: list[Column]) -> pa.Buffer:
    return col.all_joined(col.joined([*columns[:-1], columns[-1] + "\r\n"], ","))


def _cells(values: Column, field: Field) -> Column:
    if field.type in (FieldType.TEXT, FieldType.CODE):
        positions, texts = col.distinct(values)
        return col.spread(_quoted(guard(texts)), positions, values.index)
    return written(values, field.type)


def _quoted(text: Column) -> Column:
    # A semicolon or a tab is quoted too: Excel may take either as the separator.
    return col.replaced(col.replaced(text, '"', '""'), r'(?s)^.*[",;\t\r\n].*$', r'"\0"')
