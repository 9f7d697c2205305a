"""An Excel workbook with typed cells, in which text is never a formula."""

import datetime
import re
from collections.abc import Iterable
from typing import Any, BinaryIO

import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.tables.schema import Field, FieldSet
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import to_decimal

_MOST_ROWS, _MOST_CHARACTERS = 1_048_576, 32_767  # Excel's own limits
_FORMATS = {FieldType.MONEY: "0.00", FieldType.DATE: "yyyy-mm-dd", FieldType.CODE: "@"}
_FOR_READING = {**_FORMATS, FieldType.MONEY: "#,##0.00"}
_TOO_MUCH = N_(
    "Excel holds at most 1,048,576 rows, and 32,767 characters in a cell. Export as CSV instead."
)


def write(file: BinaryIO, kind: FieldSet, chunks: Iterable[pd.DataFrame]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet(kind.name)
    sheet.freeze_panes = "A2"
    formats = _FOR_READING if kind.for_reading else _FORMATS
    if kind.for_reading:
        _head_for_reading(sheet, kind)
    else:
        sheet.append(kind.names)

    def cell(value: Any, field: Field) -> Any:
        if value is pd.NA or value == "":
            return None
        made = WriteOnlyCell(sheet, _typed(value, field))
        if isinstance(made.value, str):
            made.data_type = "s"
        if field.type in formats:
            made.number_format = formats[field.type]
        return made

    written = 1
    try:
        for rows in chunks:
            written += len(rows)
            if written > _MOST_ROWS:
                raise Refusal("too-large", Message(_TOO_MUCH))
            for row in rows[kind.names].itertuples(index=False):
                sheet.append(list(map(cell, row, kind.fields)))
    finally:
        book.save(file)  # also the only way to have openpyxl remove its temporary file


def _head_for_reading(sheet: Any, kind: FieldSet) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    titles = [WriteOnlyCell(sheet, str(field.label)) for field in kind.fields]
    for at, (title, field) in enumerate(zip(titles, kind.fields, strict=True), 1):
        title.font, title.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", "0F766E")
        width = 36 if field.type is FieldType.TEXT else max(14, len(str(title.value)) + 4)
        sheet.column_dimensions[get_column_letter(at)].width = width
    sheet.append(titles)


def _typed(value: Any, field: Field) -> Any:
    if field.type.is_number:
        return to_decimal(value, field.type)
    if field.type is FieldType.YES_NO:
        return bool(value)
    if field.type is FieldType.DATE:
        return datetime.date.fromisoformat(value)
    # The format reads _x0041_ as "A", unless its underscore is itself escaped.
    text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
    if len(text) > _MOST_CHARACTERS:  # openpyxl would cut it without a word
        raise Refusal("too-large", Message(_TOO_MUCH))
    return text
