"""One tab of the workbook that Google Sheets exports.

Its CSV has values as they are displayed, so 12.345 may come as 12.35. Its workbook has the real
ones, but may hold every tab, and differs from one download to the next.
"""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Callable
from typing import Any

from lxml import etree

from huellitas_desktop.base import limits
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.values.text import spelling

_WORKBOOK = "xl/workbook.xml"
_LONGEST_NAME = 31  # Excel's limit, to which the export cuts


def only_tab(data: bytes, csv_name: Callable[[], str] | None) -> bytes:
    """The same bytes for the same content.

    `csv_name` asks what the tab's CSV is called, which ends in the tab's name. With none, it is
    the first tab.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.FILE_BYTES.check(sum(member.file_size for member in archive.infolist()))
            return _trimmed(archive, csv_name)
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, etree.XMLSyntaxError):
        return data  # the reader says what is wrong with it


def _trimmed(archive: zipfile.ZipFile, csv_name: Callable[[], str] | None) -> bytes:
    parser = etree.XMLParser(resolve_entities=False)
    book = etree.fromstring(archive.read(_WORKBOOK), parser)
    (listing,) = book.iter("{*}sheets")
    sheets = sorted(listing, key=lambda sheet: sheet.get("state", "visible") != "visible")
    if csv_name and len(sheets) > 1:
        sheets = [_named_in(csv_name(), sheets)]
    (wanted,) = listing[:] = sheets[:1]
    etree.strip_elements(book, "{*}definedNames", "{*}bookViews", "{*}extLst")
    links = etree.fromstring(archive.read("xl/_rels/workbook.xml.rels"), parser)
    own = {value for key, value in wanted.items() if str(key).endswith("}id")}
    dropped = {
        posixpath.basename(link.get("Target", ""))
        for link in links
        if link.get("Type", "").endswith("/worksheet") and link.get("Id") not in own
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as copy:
        for name in sorted(set(archive.namelist())):
            if not name.startswith("docProps/") and posixpath.basename(name) not in dropped:
                member = etree.tostring(book) if name == _WORKBOOK else archive.read(name)
                copy.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED, 1)
    return content.getvalue()


def _named_in(file_name: str, sheets: list[Any]) -> Any:
    """The file is called "Title - Tab.csv", and either part may have dashes of its own."""
    parts = file_name.removesuffix(".csv").split(" - ")
    for start in range(1, len(parts)):
        tab = " - ".join(parts[start:])
        fitting = [sheet for sheet in sheets if _is_called(sheet.get("name", ""), tab)]
        if len(fitting) == 1:
            return fitting[0]
    sentence = N_(
        "The link's tab could not be told from the sheet's others. Give each tab a short name of "
        "its own, or download the sheet as an Excel workbook and import that."
    )
    raise Refusal("which-tab", Message(sentence))


def _is_called(name: str, tab: str) -> bool:
    if len(name) >= _LONGEST_NAME:
        return spelling(tab).startswith(spelling(name))
    return spelling(name) == spelling(tab)
