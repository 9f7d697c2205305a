"""The start of a large file, as a small file of the same format."""

from collections.abc import Sequence

from huellitas_desktop.base.packed import Chunk, pieces, size_of, unpack
from huellitas_desktop.formats import own_process
from huellitas_desktop.formats.readers import text_start
from huellitas_desktop.formats.readers.spreadsheets import workbook, xlsx_start
from huellitas_desktop.formats.readers.text import json_records
from huellitas_desktop.formats.readers.text.decoding import Text
from huellitas_desktop.formats.text_form import TextForm

_JSON_BYTES = 1 << 16


def start_of(chunks: Sequence[Chunk], form: TextForm) -> bytes:
    """Nothing where the whole is read about as soon, or the format cannot be read in part."""
    if size_of(chunks) <= own_process.SMALL:
        return b""
    first = next(pieces(chunks))
    if workbook.is_workbook(first):
        return xlsx_start.first_rows(unpack(chunks))
    lines = text_start(first)
    # With no line end, as in much JSON, the cut is after an ASCII byte and so between characters.
    head = lines or first[:_JSON_BYTES].rstrip(bytes(range(128, 256)))
    text = Text.of(head, form.encoding)
    if form.separator is None and json_records.is_json(decoded := "".join(text)):
        encoding = text.encoding if form.encoding else "utf-8"  # as it will be read
        return json_records.first_records(decoded).encode(encoding, "replace")
    return lines if len(chunks) > 1 else b""
