"""Changes cells of an XLSX workbook in its own XML, so that all else in it stays."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

from lxml import etree

from huellitas_desktop.formats.readers.spreadsheets.xlsx_details import sheet_paths
from huellitas_desktop.publishing.their_file.figures import NewCell
from huellitas_desktop.tables.letters import column_letters, column_number


def rewritten(
    data: bytes, names: Sequence[str], cells: Sequence[NewCell]
) -> tuple[bytes, list[NewCell]]:
    """Also gives the cells that are left alone, such as formulas. `names` are the sheets'."""
    missed, content, changed = [], io.BytesIO(), {}
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        paths = dict(sheet_paths(source))
        for sheet in {cell.sheet for cell in cells}:
            root = etree.fromstring(
                source.read(path := paths[names[sheet]]), etree.XMLParser(resolve_entities=False)
            )
            lines = {row.get("r"): row for row in root.iter("{*}row")}
            own = (cell for cell in cells if cell.sheet == sheet)
            missed += [cell for cell in own if not _set(lines.get(str(cell.line)), cell)]
            changed[path] = etree.tostring(
                root, xml_declaration=True, encoding="UTF-8", standalone=True
            )
        if changed:  # formulas that use the prices are worked out again when it is opened
            book = source.read("xl/workbook.xml")
            changed["xl/workbook.xml"] = re.sub(
                rb"<((?:\w+:)?calcPr)(?![^>]*fullCalc)", rb'<\1 fullCalcOnLoad="1"', book
            )
        with zipfile.ZipFile(content, "w") as copy:
            for member in source.infolist():
                copy.writestr(member, changed.get(member.filename) or source.read(member))
    return content.getvalue(), missed


def _set(row: Any, new: NewCell) -> bool:
    if row is None or any(cell.get("r") is None for cell in row.iterchildren("{*}c")):
        return False
    space, place = row.tag.removesuffix("row"), f"{column_letters(new.column + 1)}{new.line}"
    cells = {
        column_number(cell.get("r").rstrip("0123456789")) - 1: cell
        for cell in row.iterchildren("{*}c")
    }
    if (cell := cells.get(new.column)) is None:
        row.insert(
            sum(at < new.column for at in cells), cell := etree.Element(f"{space}c", r=place)
        )
    if cell.find("{*}f") is not None or (new.old and not len(cell)):  # or it is merged
        return False
    is_text = bool(new.old) and cell.attrib.get("t", "n") != "n"
    cell[:] = []
    cell.set("t", "inlineStr" if is_text else "n")
    if is_text:
        etree.SubElement(
            etree.SubElement(cell, f"{space}is"), f"{space}t"
        ).text = new.style.rewritten(new.old, new.value)
    else:
        etree.SubElement(cell, f"{space}v").text = f"{new.value.normalize():f}"
    return True
