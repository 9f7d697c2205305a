"""The first rows of a large XLSX workbook, as a small workbook."""

import io
import re
import zipfile

from huellitas_desktop.base import limits
from huellitas_desktop.formats.readers.spreadsheets.workbook import UNREADABLE
from huellitas_desktop.formats.readers.spreadsheets.xlsx_details import sheet_paths

_SHEET_BYTES, _FEWEST_BYTES, _BLOCK = 1 << 17, 1 << 14, 1 << 18
_STRINGS = "xl/sharedStrings.xml"
_KEPT = (
    "[Content_Types].xml",
    "_rels/.rels",
    "xl/_rels/workbook.xml.rels",
    "xl/workbook.xml",
    "xl/styles.xml",
)
_LAST_ROW = re.compile(rb"(?s).*</(\w+:|)row>")
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d{1,9})<""")
_STRING_END = re.compile(rb"</(\w+:|)si>|<(\w+:|)si/>")


def first_rows(data: bytes) -> bytes:
    """Nothing for any other file, or a damaged one, of which the reader then says what is wrong."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES.most:
                return b""
            members = _members(archive)
    except UNREADABLE:
        return b""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as small:
        for name, xml in members.items():
            small.writestr(name, xml)
    return content.getvalue()


def _members(archive: zipfile.ZipFile) -> dict[str, bytes]:
    paths, names = [path for _name, path in sheet_paths(archive)], archive.namelist()
    most = max(_SHEET_BYTES // max(len(paths), 1), _FEWEST_BYTES)
    members = {path: _sheet(archive, path, most) for path in paths}
    used = [int(at) for xml in members.values() for at in _SHARED_CELL.findall(xml)]
    if used:
        members[_STRINGS] = _strings(archive, max(used) + 1)
    return members | {name: archive.read(name) for name in _KEPT if name in names}


def _sheet(archive: zipfile.ZipFile, path: str, most: int) -> bytes:
    with archive.open(path) as member:
        xml = member.read(most)
    if archive.getinfo(path).file_size <= most:
        return xml
    if not (whole := _LAST_ROW.match(xml)):
        return b"<worksheet><sheetData/></worksheet>"
    return b"%b</%bsheetData></%bworksheet>" % (whole[0], whole[1], whole[1])


def _strings(archive: zipfile.ZipFile, count: int) -> bytes:
    """At least the first so many, which are usually those of the first rows."""
    xml, counted = bytearray(), 0
    with archive.open(_STRINGS) as member:
        while block := member.read(_BLOCK):
            xml += block
            if ends := list(_STRING_END.finditer(block)):  # one cut in two is missed, to no harm
                counted, last = counted + len(ends), ends[-1]
                if counted >= count:
                    del xml[len(xml) - len(block) + last.end() :]
                    return b"%b</%bsst>" % (bytes(xml), last[1] or last[2] or b"")
    return bytes(xml)
