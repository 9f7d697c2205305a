"""An Excel workbook with typed cells, in which text is never a formula."""

import datetime
import itertools
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.tables.schema import Field, FieldSet
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import written

_MOST_ROWS, _MOST_CHARACTERS = 1_048_576, 32_767  # Excel's own limits
_SHORT_DATE = 14
"""The built-in format that each spreadsheet shows in its own locale."""
_FORMATS: dict[FieldType, str | int] = {
    FieldType.MONEY: "0.00",
    FieldType.DATE: "yyyy-mm-dd",
    FieldType.CODE: "@",
}
_FOR_READING = {**_FORMATS, FieldType.MONEY: "#,##0.00", FieldType.DATE: _SHORT_DATE}
_TOO_MUCH = N_(
    "Excel holds at most 1,048,576 rows, and 32,767 characters in a cell. Export as CSV instead."
)
_FIRST_DAY, _MEASURED_ROWS, _WIDEST = "1900-03-01", 500, 50


def check_rows(count: int) -> None:
    if count >= _MOST_ROWS:
        raise Refusal("too-large", Message(_TOO_MUCH))


def write(file: BinaryIO, kind: FieldSet, chunks: Iterable[pd.DataFrame]) -> None:
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        name = str(kind.label) if kind.for_reading and kind.title else kind.name
        sheet, written_rows = book.add_worksheet(re.sub(r"[\[\]:*?/\\]", " ", name)[:31]), 0
        formats = _FOR_READING if kind.for_reading else _FORMATS
        looks = [
            book.add_format({"num_format": formats.get(one.type, "General")}) for one in kind.fields
        ]
        head = book.add_format({"bold": True, "font_color": "#FFFFFF", "bg_color": "#0F766E"})
        titles = [str(one.label) for one in kind.fields] if kind.for_reading else kind.names
        for at, title in enumerate(titles):
            sheet.write_string(0, at, title, head)
        widths = [len(title) + 4 for title in titles]
        for rows in chunks:
            check_rows(written_rows + len(rows))
            for at, field in enumerate(kind.fields if not written_rows and len(rows) else ()):
                longest = written(rows[field.name].head(_MEASURED_ROWS), field.type).str.len().max()
                widths[at] = min(max(widths[at], int(longest) + 4), _WIDEST)
            _write_rows(sheet, written_rows + 1, rows, kind, looks)
            written_rows += len(rows)
        for at, width in enumerate(widths):
            sheet.set_column(at, at, width, looks[at])
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, written_rows, len(titles) - 1)


def _write_rows(
    sheet: Any, first: int, rows: pd.DataFrame, kind: FieldSet, looks: list[Any]
) -> None:
    columns = [
        (at, *_cells(sheet, rows[field.name], field), looks[at])
        for at, field in enumerate(kind.fields)
        if col.filled(rows[field.name]).any()
    ]
    for position, line in zip(range(len(rows)), itertools.count(first)):
        for at, put, values, look in columns:
            if (value := values[position]) is not None:
                put(line, at, value, look)


def _cells(sheet: Any, column: Column, field: Field) -> tuple[Callable[..., object], list[Any]]:
    """What writes a column's cells, and their values."""
    put, values = sheet.write_string, column.to_numpy(object)
    if field.type.is_number:
        put = sheet.write_number
        values = column.to_numpy(np.float64, na_value=0) / 10**field.type.digits
    elif field.type is FieldType.YES_NO:
        put = sheet.write_boolean
    elif field.type is FieldType.DATE and not col.mask(column.between("0", _FIRST_DAY)).any():
        at, days = col.distinct(column)
        dates = [day and datetime.date.fromisoformat(day) for day in days.tolist()]
        put, values = sheet.write_datetime, np.array(dates, object)[at]
    elif column.str.len().max() > _MOST_CHARACTERS:  # the library would cut it without a word
        raise Refusal("too-large", Message(_TOO_MUCH))
    elif col.matches(column, "^<r>").any():
        put = partial(_write_as_text, sheet)
    return put, np.where(col.filled(column), values, np.array(None)).tolist()


def _write_as_text(sheet: Any, line: int, at: int, text: str, look: Any) -> None:
    """The library takes a text in `<r>` for its own XML, unless it comes in pieces."""
    if text.startswith("<r>"):
        sheet.write_rich_string(line, at, text[0], text[1], text[2:], look)
    else:
        sheet.write_string(line, at, text, look)
