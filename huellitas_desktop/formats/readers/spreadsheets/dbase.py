"""The tables of dBase, Clipper and FoxPro, on which many shops' programs still run."""

import struct
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from huellitas_desktop.base import limits
from huellitas_desktop.formats.readers.spreadsheets.details import Details
from huellitas_desktop.formats.readers.spreadsheets.typed_cells import ErrorCell, damaged, sheet_of
from huellitas_desktop.tables.document import Document

_VERSIONS = b"\x03\x04\x05\x30\x31\x32\x43\x63\x83\x8b\xcb\xf5\xfb"
_FIELD_TYPES = b"CNFDLMIYTB@+OGPV0"
_UNMARKED = "cp850"
"""Of a table that names no code page, as those written under DOS do not."""


def is_dbase(data: bytes) -> bool:
    if len(data) < 65 or data[0] not in _VERSIONS:
        return False
    month, day, header_size = data[2], data[3], struct.unpack_from("<H", data, 8)[0]
    return (
        month <= 12
        and day <= 31
        and 64 < header_size <= len(data)
        and data[43] in _FIELD_TYPES
        and 0 in data[33:43]
    )


def read(data: bytes, encoding: str | None) -> Document:
    """Deleted records are not rows. Memos are in a file of their own, and stay empty."""
    import dbfread

    class Parser(dbfread.FieldParser):  # type: ignore[misc]
        def parse(self, field: Any, data: bytes) -> Any:
            """A value that is not of its field's type stays text, so that only its row is held."""
            try:
                value = super().parse(field, data)
            except ValueError:
                return self.decode_text(data).strip()
            if field.type in "NF" and b"*" in data:
                return ErrorCell(data.decode("ascii").strip())
            if value is None or isinstance(value, bytes):
                return ""
            return float(value) if field.type == "Y" else value

    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "table.dbf")).write_bytes(data)
        try:
            table = dbfread.DBF(
                path,
                encoding or (None if data[29] else _UNMARKED),
                parserclass=Parser,
                recfactory=lambda pairs: [value for _name, value in pairs],
                ignore_missing_memofile=True,
                char_decode_errors="replace",
            )
            header = table.header
            limits.ROWS.check(header.numrecords)
            if len(data) < header.headerlen + header.numrecords * header.recordlen:
                raise damaged()
            rows = [list(table.field_names), *table]
        except (ValueError, struct.error, OverflowError) as error:
            raise damaged() from error
    sheet = sheet_of("", rows, range(len(rows)), Details())
    return Document("DBF", (replace(sheet, keyed=True),), table.encoding)
