"""CSV that Excel opens right, and that imports back unchanged."""

import codecs
from collections.abc import Iterable, Sequence
from functools import partial
from typing import BinaryIO

import pandas as pd
import pyarrow as pa

from huellitas_desktop.base import threads
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import CHUNK_ROWS
from huellitas_desktop.tables.schema import Field, FieldSet
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.formulas import guard
from huellitas_desktop.values.numbers import written


def write(file: BinaryIO, kind: FieldSet, chunks: Iterable[pd.DataFrame]) -> None:
    separator = _own_separator() if kind.for_reading else ","
    titles = [str(one.label) for one in kind.fields] if kind.for_reading else kind.names
    file.write(codecs.BOM_UTF8 + separator.join(_quoted(col.texts(titles))).encode() + b"\r\n")

    def spell(rows: pd.DataFrame) -> list[Column]:
        return [_cells(rows[one.name], one, kind.for_reading) for one in kind.fields]

    pieces = (
        [column.iloc[start : start + CHUNK_ROWS] for column in cells]
        for cells in threads.mapped(spell, chunks)
        for start in range(0, len(cells[0]), CHUNK_ROWS)
    )
    file.writelines(threads.mapped(partial(_lines, separator=separator), pieces))


def _own_separator() -> str:
    """Where the comma is the decimal mark, spreadsheets part their cells with a semicolon."""
    return ";" if display.decimal_mark() == "," else ","


def write_cells(file: BinaryIO, rows: Sequence[Sequence[str]]) -> None:
    """Any table of text, for the user's spreadsheet. A negative number is left as one."""
    file.write(codecs.BOM_UTF8)
    columns = [col.texts(cells) for cells in zip(*rows, strict=True)]
    guarded = [_quoted(c.where(col.matches(c, r"^-[\d.,]*$"), guard(c))) for c in columns]
    file.write(_lines(guarded, _own_separator()))


def _lines(columns: list[Column], separator: str) -> pa.Buffer:
    return col.all_joined(columns, separator, "\r\n")


def _cells(values: Column, field: Field, for_reading: bool) -> Column:
    if field.type in (FieldType.TEXT, FieldType.CODE):
        positions, texts = col.narrow_distinct(values)
        return col.spread(_quoted(guard(texts)), positions, values.index)
    text = written(values, field.type)
    if for_reading and field.type is FieldType.YES_NO:
        return col.map_distinct(text, {"true": _("Yes"), "false": _("No"), "": ""}.__getitem__)
    if for_reading and field.type.is_number:
        # With a fourth decimal, 1,125 cannot be taken for thousands when it comes back.
        text = (
            col.replaced(text, r"(\.\d{3})$", r"\10") if field.type is FieldType.QUANTITY else text
        )
        return col.replaced(text, r"\.", ",") if _own_separator() == ";" else text
    return text


def _quoted(text: Column) -> Column:
    # A semicolon or a tab is quoted too: Excel may take either as the separator.
    return col.replaced(col.replaced(text, '"', '""'), r'(?s)^.*[",;\t\r\n].*$', r'"\0"')
