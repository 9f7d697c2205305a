"""Finds an ODS workbook's merged ranges, unsaved formulas, padded codes and currencies."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from lxml import etree

from huellitas_desktop.base import limits
from huellitas_desktop.formats.readers.spreadsheets import sparse
from huellitas_desktop.formats.readers.spreadsheets.details import Details, Inspection, Look, Place
from huellitas_desktop.values.currency import currency_of

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_BYTES_A_CELL = 20
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")


def inspect(archive: zipfile.ZipFile) -> Inspection:
    found: dict[str, Details] = {}
    xml, tags = archive.read("content.xml"), (f"{_TABLE}table", f"{_TABLE}table-row")
    sheet, sparse_ones = _Sheet(), set()
    parsing: Any = etree.iterparse(io.BytesIO(xml), tag=tags, resolve_entities=False)
    for _event, element in parsing:
        if element.tag == tags[1]:
            sheet.add_row(element)
            element.clear()
            continue
        found[name := element.get(f"{_TABLE}name", "")] = sheet.details
        if sheet.lines and sparse.is_sparse(sheet.lines[-1], sheet.furthest[1] + 1, sheet.filled):
            sparse.check_closed_up(name, len(sheet.lines), sheet.filled, sheet.furthest)
            sheet.close_up()
            sparse_ones.add(name)
        sheet = _Sheet()
    # The fast parser heeds no namespace, and would lay out what was never measured.
    if not found or parsing.root.tag != f"{_OFFICE}document-content":
        raise ValueError("not OpenDocument")
    return found, {"content.xml": _without_empty_rows(xml, sparse_ones)} if sparse_ones else {}


@dataclass
class _Sheet:
    details: Details = field(default_factory=Details)
    height: int = 0
    lines: list[int] = field(default_factory=list)
    """Those that hold something."""
    filled: int = 0
    furthest: Place = (0, 0)

    def add_row(self, element: Any) -> None:
        rows = range(self.height, self.height + _count(element, "rows-repeated"))
        column, before = 0, self.filled
        for cell in element.iterchildren(*_CELLS):
            columns = range(column, column + _count(cell, "columns-repeated"))
            if _is_filled(cell):
                limits.COLUMNS.check(columns.stop)
                limits.ROWS.check(rows.stop - 1)
                self.filled += len(rows) * len(columns)
                limits.FILE_BYTES.check(self.filled * _BYTES_A_CELL)  # as if it were spelled out
                if columns.stop > self.furthest[1] + 1:
                    self.furthest = rows.start, columns.stop - 1
                _note_cell(cell, rows, columns, self.details)
            column = columns.stop
        if self.filled > before:
            self.lines += range(rows.start + 1, rows.stop + 1)
            if element.get(f"{_TABLE}visibility") in ("collapse", "filter"):
                self.details.hidden_lines += range(rows.start + 1, rows.stop + 1)
        self.height = rows.stop

    def close_up(self) -> None:
        rows, details = {line - 1: row for row, line in enumerate(self.lines)}, self.details
        details.lines = self.lines
        details.looks = {(rows[r], c): look for (r, c), look in details.looks.items()}
        details.formulas = {(rows[r], c): text for (r, c), text in details.formulas.items()}


def _without_empty_rows(xml: bytes, sheets: set[str]) -> bytes:
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    for table in root.iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}name", "") in sheets:
            for row in list(table.iter(f"{_TABLE}table-row")):
                parent = row.getparent()
                if parent is not None and not any(map(_is_filled, row.iterchildren(*_CELLS))):
                    parent.remove(row)
    return etree.tostring(root)


def _is_filled(cell: Any) -> bool:
    return bool(cell.get(f"{_TABLE}formula") or cell.get(f"{_OFFICE}value-type"))


def _count(element: Any, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _note_cell(cell: Any, rows: range, columns: range, details: Details) -> None:
    formula = cell.get(f"{_TABLE}formula")
    value_type = cell.get(f"{_OFFICE}value-type")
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
