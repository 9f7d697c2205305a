"""Finds an ODS workbook's merged ranges, unsaved formulas, padded codes and currencies."""

import re
import zipfile
from itertools import product
from typing import Any

from lxml import etree

from huellitas_desktop.core import limits
from huellitas_desktop.core.currency import currency_of
from huellitas_desktop.readers.details import Details, Look

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")


def inspect(archive: zipfile.ZipFile) -> dict[str, Details]:
    found: dict[str, Details] = {}
    details, row = Details(), 0
    tags = (f"{_TABLE}table", f"{_TABLE}table-row")
    with archive.open("content.xml") as file:
        for _event, element in etree.iterparse(file, tag=tags, resolve_entities=False):
            if element.tag == tags[0]:
                found[element.get(f"{_TABLE}name")] = details
                details, row = Details(), 0
                continue
            rows = range(row, row + _count(element, "rows-repeated"))
            column = 0
            for cell in element.iterchildren(*_CELLS):
                columns = range(column, column + _count(cell, "columns-repeated"))
                _note_cell(cell, rows, columns, details)
                column = columns.stop
            row = rows.stop
            element.clear()
    return found


def _count(element: Any, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _note_cell(cell: Any, rows: range, columns: range, details: Details) -> None:
    formula = cell.get(f"{_TABLE}formula")
    value_type = cell.get(f"{_OFFICE}value-type")
    if not formula and not value_type:
        return
    limits.COLUMNS.check(columns.stop)
    limits.ROWS.check(rows.stop - 1)
    height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
    if height * width > 1:
        top, left = rows.start, columns.start
        details.merges.append(((top, left), (top + height - 1, left + width - 1)))
    shown = "".join(cell.itertext()).strip()
    if formula and not value_type and len(cell) == 0:
        details.formulas.update(dict.fromkeys(product(rows, columns), formula.removeprefix("of:")))
    elif currency := cell.get(f"{_OFFICE}currency"):
        # A bare $ is the shop's currency, whichever dollar or peso the format was made for.
        if currency_of(re.sub(r"[-\d\s.,()]", "", shown)):
            details.looks.update(dict.fromkeys(product(rows, columns), Look(currency=currency)))
    elif value_type == "float" and re.fullmatch(r"0\d+", shown):
        details.looks.update(dict.fromkeys(product(rows, columns), Look(digits=len(shown))))
