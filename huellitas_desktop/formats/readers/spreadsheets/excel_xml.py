"""Excel 2003's XML spreadsheets, which many systems save as `.xls`."""

import datetime
import re
from typing import Any

from lxml import etree

from huellitas_desktop.base import limits
from huellitas_desktop.formats.readers.spreadsheets.details import Details, Look, look_of
from huellitas_desktop.formats.readers.spreadsheets.typed_cells import ErrorCell, damaged, sheet_of
from huellitas_desktop.tables.document import Document, Sheet

_NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"
_SS = f"{{{_NAMESPACE}}}"
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d\d?)?", re.ASCII)


def is_excel_xml(text: str) -> bool:
    start = text[:4096]
    return (
        start.lstrip().startswith("<")
        and _NAMESPACE in start
        and "Workbook" in start
        and "<html" not in start.lower()
    )


def read(text: str) -> Document:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        book = etree.fromstring(text.lstrip().encode(), parser)
        looks = {
            _attribute(style, "ID"): look_of(_attribute(number_format, "Format"))
            for style in book.iter(f"{_SS}Style")
            for number_format in style.iterchildren(f"{_SS}NumberFormat")
        }
        return Document(
            "Excel XML", tuple(_sheet(one, looks) for one in book.iter(f"{_SS}Worksheet"))
        )
    except (etree.XMLSyntaxError, ValueError) as error:
        raise damaged() from error


def _attribute(element: Any, name: str) -> str:
    return str(element.get(_SS + name) or element.get(name) or "")


def _sheet(worksheet: Any, looks: dict[str, Look | None]) -> Sheet:
    rows: list[list[Any]] = []
    lines: list[int] = []
    details, line = Details(), 0
    for row in worksheet.iter(f"{_SS}Row"):
        line = max(int(_attribute(row, "Index") or 0), line + 1)
        limits.ROWS.check(line - 1)
        cells: list[Any] = []
        column = 0
        for cell in row.iterchildren(f"{_SS}Cell"):
            column = max(int(_attribute(cell, "Index") or 1) - 1, column)
            across, down = (
                max(0, int(_attribute(cell, f"Merge{way}") or 0)) for way in ("Across", "Down")
            )
            value, formula = _value(cell.find(f"{_SS}Data")), _attribute(cell, "Formula")
            if value is not None or formula:
                limits.COLUMNS.check(column + 1)
                cells += [*[""] * (column - len(cells)), "" if value is None else value]
                if value is None:
                    details.formulas[len(rows), column] = formula
                elif look := looks.get(_attribute(cell, "StyleID")):
                    details.looks[len(rows), column] = look
                if across or down:
                    details.merges.append(((line - 1, column), (line - 1 + down, column + across)))
            column += across + 1
        if _attribute(row, "Hidden") == "1":
            details.hidden_lines.append(line)
        rows.append(cells)
        lines.append(line)
        line += max(0, int(_attribute(row, "Span") or 0))
    hidden = worksheet.findtext("{*}WorksheetOptions/{*}Visible", "").endswith("Hidden")
    return sheet_of(_attribute(worksheet, "Name"), rows, lines, details, hidden)


def _value(data: Any) -> object:
    """Programs that write this format often call any text a number, so that stays text."""
    if data is None:
        return None
    text, of = "".join(data.itertext()), _attribute(data, "Type")
    if of == "Number" and _NUMBER.fullmatch(text.strip()):
        return float(text)
    if of == "DateTime" and re.fullmatch(r"\d{4}-\d\d-\d\d(T[\d:.]+)?", text):
        moment = datetime.datetime.fromisoformat(text)
        if moment.year < 1900:
            return moment.time()
        return moment if moment.time() != datetime.time() else moment.date()
    if of == "Boolean":
        return text.strip() == "1"
    return ErrorCell(text) if of == "Error" else text
