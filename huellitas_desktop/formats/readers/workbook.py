"""XLSX, XLS and ODS."""

import datetime
import io
import tempfile
import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import compress, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import python_calamine as calamine
from lxml.etree import XMLSyntaxError

from huellitas_desktop.base import limits
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.readers import ods_details, sparse, xlsx_details
from huellitas_desktop.formats.readers.details import Details, Range, number_text
from huellitas_desktop.formats.readers.grid import Grid
from huellitas_desktop.tables.document import CellType, Document, Sheet

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
_CELL_TYPES = {
    int: CellType.NUMBER,
    float: CellType.NUMBER,
    datetime.date: CellType.DATE,
    datetime.datetime: CellType.DATE,
    calamine.CellError: CellType.ERROR,
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read(data: bytes) -> Document:
    try:
        form, details, data = _inspect(data)
        with _open(data, form) as book:
            sheets = tuple(
                _read_sheet(book, about, details.get(about.name, Details()), form)
                for about in book.sheets_metadata
                if about.typ == calamine.SheetTypeEnum.WorkSheet
            )
    except calamine.PasswordError as error:
        sentence = N_("The workbook has a password. Save a copy without one, and import that.")
        raise Refusal("password", Message(sentence)) from error
    except BaseException as error:
        damage = (calamine.CalamineError, zipfile.BadZipFile, zlib.error, XMLSyntaxError, OSError)
        unsupported = (KeyError, ValueError, NotImplementedError, RuntimeError, EOFError)
        # Calamine's panics arrive as a BaseException whose class cannot be imported.
        if not isinstance(error, damage + unsupported) and "Panic" not in type(error).__name__:
            raise
        sentence = N_(
            "The file is damaged, or is an archive or a document rather than a workbook. Open it "
            "in a spreadsheet and save it again as an Excel workbook or as CSV."
        )
        raise Refusal("not-a-table", Message(sentence)) from error
    return Document(form, sheets)


def _inspect(data: bytes) -> tuple[str, dict[str, Details], bytes]:
    """Its format, its sheets' details, and the bytes to parse."""
    if not data.startswith(_ZIP):
        return "XLSX" if _ENCRYPTED_XLSX in data else "XLS", {}, data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.FILE_BYTES.check(sum(member.file_size for member in archive.infolist()))
        if "content.xml" not in archive.namelist():
            form, (details, members) = "XLSX", xlsx_details.inspect(archive)
        elif b"encryption-data" in archive.read("META-INF/manifest.xml"):
            form, details, members = "ODS", {}, {}
        else:
            form, (details, members) = "ODS", ods_details.inspect(archive)
        return form, details, sparse.with_members(archive, members) if members else data


def _open(data: bytes, form: str) -> calamine.CalamineWorkbook:
    try:
        return calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except calamine.CalamineError:
        # Calamine says why, a password for instance, only when a name tells it the format.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"book.{form.lower()}")
            path.write_bytes(data)
            calamine.CalamineWorkbook.from_path(path).close()
        raise


def _read_sheet(
    book: calamine.CalamineWorkbook, about: calamine.SheetMetadata, details: Details, form: str
) -> Sheet:
    sheet = book.get_sheet_by_name(about.name, load_merged_cells=form != "ODS")
    last_row, last_column = sheet.end or (-1, -1)
    for row, column in details.formulas:
        last_row, last_column = max(last_row, row), max(last_column, column)
    limits.COLUMNS.check(last_column + 1)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows += [[] for _ in range(last_row + 1 - len(rows))]
    lines: Sequence[int] = (details.lines or range(1, len(rows) + 1))[: len(rows)]
    if form == "XLS":  # whose own limits keep the parser's rectangle within half a gigabyte
        filled = [len(cells) - cells.count("") for cells in rows]
        if sparse.is_sparse(len(rows), last_column + 1, sum(filled)):
            rows, lines = list(compress(rows, filled)), list(compress(lines, filled))
    for cells in rows:
        cells += [""] * (last_column + 1 - len(cells))

    types = np.zeros((len(rows), last_column + 1), dtype=np.int8)
    for at, cells in enumerate(rows):
        types[at] = [_CELL_TYPES.get(type(cell), 0) for cell in cells]
        rows[at] = [cell if type(cell) is str else _text(cell) for cell in cells]
    for (row, column), formula in details.formulas.items():
        rows[row][column], types[row, column] = formula, CellType.UNSAVED_FORMULA
    for (row, column), look in details.looks.items():
        if row < len(rows) and column <= last_column and types[row, column] == CellType.NUMBER:
            rows[row][column] = look.applied_to(rows[row][column])
    merges = details.merges if form == "ODS" or details.lines else sheet.merged_cell_ranges
    spans = _fill_down(rows, lines, types, merges)

    grid, remaining = Grid(), iter(rows)
    while chunk := list(islice(remaining, 10_000)):
        grid.extend(chunk)
    frame = grid.frame(lines)
    hidden = about.visible != calamine.SheetVisibleEnum.Visible
    return Sheet(about.name, frame, pd.DataFrame(types, frame.index), spans=spans, hidden=hidden)


def _fill_down(
    rows: list[list[str]], lines: Sequence[int], types: Any, merges: Sequence[Range]
) -> tuple[tuple[int, int, int], ...]:
    """Fills each merged range's first column. Sideways depends on the headers, so it waits."""
    spans = []
    for (first, left), (last, right) in merges:
        top, stop = bisect_left(lines, first + 1), bisect_right(lines, last + 1)
        if top < stop and lines[top] == first + 1 and left < len(rows[top]):
            for row in range(top, stop):
                rows[row][left], types[row, left] = rows[top][left], types[top, left]
                if right > left:
                    spans.append((lines[row], left, right))
    return tuple(spans)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return number_text(cell)
    if isinstance(cell, calamine.CellError):
        return cell.value or "#ERROR!"
    return str(cell)
