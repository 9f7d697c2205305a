"""Excel 2 to 4, whose files are bare streams of records; and the hidden rows of any XLS."""

import io
import re
from typing import Any

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.formats.readers.spreadsheets.details import Details
from huellitas_desktop.formats.readers.spreadsheets.typed_cells import (
    ErrorCell,
    damaged,
    has_password,
    sheet_of,
)
from huellitas_desktop.tables.document import Document

_FIRST_RECORD = re.compile(
    rb"\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00..[\x05\x10\x00][\x00\x01]", re.S
)


def is_old_excel(data: bytes) -> bool:
    return bool(_FIRST_RECORD.match(data))


def read(data: bytes, encoding: str | None) -> Document:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), encoding_override=encoding, ragged_rows=True
        )
        sheets = tuple(
            sheet_of(
                sheet.name if book.nsheets > 1 else "",
                [[_value(cell, book.datemode) for cell in row] for row in sheet.get_rows()],
                range(1, sheet.nrows + 1),
                Details(),
            )
            for sheet in book.sheets()
        )
    except Refusal:
        raise
    except Exception as error:  # xlrd lets whatever a damaged record causes escape
        raise (has_password() if "encrypted" in str(error) else damaged()) from error
    return Document("XLS", sheets, book.encoding)


def _value(cell: Any, date_mode: int) -> object:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, date_mode)
        if cell.value < 1:
            return moment.time()
        return moment if cell.value % 1 else moment.date()
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return ErrorCell(xlrd.error_text_from_code.get(cell.value, ""))
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def inspect(data: bytes) -> dict[str, Details]:
    """What the fast parser does not report of an XLS. Whether it is damaged is for that to say."""
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
        )
    except Exception:
        return {}
    return {
        sheet.name: Details(
            hidden_lines=[at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden]
        )
        for sheet in book.sheets()
    }
