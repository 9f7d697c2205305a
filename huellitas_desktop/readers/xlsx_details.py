"""Finds an XLSX workbook's unsaved formulas, and the formats that pad codes or name a currency."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from huellitas_desktop.core import limits
from huellitas_desktop.core.currency import UNCLEAR, currency_of
from huellitas_desktop.readers.details import Details, Look

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_FAR_CELL = re.compile(rb' r="([A-Z]{3})\d+"[^>]*(?<!/)>(?!</)')
_FORMAT_TEXT = re.compile(r'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|((?:\\.)+)|_.|\[[^\]]*\]|([€£₹₩])')


def inspect(archive: zipfile.ZipFile) -> dict[str, Details]:
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    looks = _looks_by_style(archive)
    found = {}
    for name, path in _sheet_paths(archive):
        xml = archive.read(path)
        # The fast parser lays a sheet out whole: one far cell could ask for all the memory.
        for letters in set(_FAR_CELL.findall(xml)):
            limits.COLUMNS.check(_column_number(letters.decode()))
        if looks or _FORMULA.search(xml):
            found[name] = _walk(archive, path, looks)
    return found


def _parse(archive: zipfile.ZipFile, path: str) -> Any:
    return etree.fromstring(archive.read(path), etree.XMLParser(resolve_entities=False))


def _sheet_paths(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    links = _parse(archive, "xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): link.get("Target") for link in links}
    for sheet in _parse(archive, "xl/workbook.xml").iter("{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        path = posixpath.normpath(posixpath.join("xl", targets.get(link, ""))).lstrip("/")
        if path in archive.namelist():
            yield sheet.get("name"), path


def _looks_by_style(archive: zipfile.ZipFile) -> dict[str, Look]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = _parse(archive, "xl/styles.xml")
    formats = {
        item.get("numFmtId"): look_of(item.get("formatCode", ""))
        for item in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        str(at): look
        for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (look := formats.get(style.get("numFmtId")))
    }


def look_of(number_format: str) -> Look | None:
    positive = number_format.split(";")[0]
    if re.fullmatch("00+", positive):
        return Look(digits=len(positive))
    for groups in _FORMAT_TEXT.findall(positive):
        currency = currency_of("".join(groups).replace("\\", ""))
        if currency and currency != UNCLEAR:
            return Look(currency=currency)
    return None


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _walk(archive: zipfile.ZipFile, path: str, looks: dict[str, Look]) -> Details:
    details = Details()
    row = 0
    with archive.open(path) as file:
        for _event, line in etree.iterparse(file, tag="{*}row", resolve_entities=False):
            row, column = int(line.get("r", row + 1)), 0
            for cell in line:
                column = _column_number(cell.get("r", "").rstrip("0123456789")) or column + 1
                if look := looks.get(cell.get("s")):
                    details.looks[row - 1, column - 1] = look
                if len(cell) and cell[0].tag.endswith("}f"):
                    # A formula whose result is empty text has a saved value, of type "str".
                    saved = cell.findtext("{*}v")
                    if (
                        not saved
                        and cell.get("t") != "inlineStr"
                        and (saved is None or cell.get("t") != "str")
                    ):
                        details.formulas[row - 1, column - 1] = f"={cell[0].text or ''}"
            line.clear()
    return details
