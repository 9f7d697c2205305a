"""One row of a delimited file that has been read before, without reading the others again."""

import codecs
from collections.abc import Sequence
from contextlib import suppress

from huellitas_desktop.formats.readers.text.delimited import SEPARATORS, split_strictly
from huellitas_desktop.formats.text_form import TextForm
from huellitas_desktop.values.text import tidy

_HEADER_WITHIN = 30  # lines


def cells_on(data: bytes, form: TextForm, headers: Sequence[str], line: int) -> list[str] | None:
    """Of the row that is known to start on that line. None wherever it takes the whole reader.

    Only the separator that it was read with splits an earlier line into its known headers.
    """
    encoding = _encoding(data, form) if len(headers) > 1 and b"\0" not in data else None
    lines = data.splitlines() if encoding else []
    if encoding is None or not 1 < line <= len(lines) or b'\\"' in lines[line - 1]:
        return None
    for above in lines[: min(line - 1, _HEADER_WITHIN)]:
        text = above.decode(encoding).removeprefix("\ufeff")
        for separator in (form.separator,) if form.separator else SEPARATORS:
            if list(map(tidy, split_strictly(text, separator) or ())) == list(headers):
                return split_strictly(lines[line - 1].decode(encoding), separator)
    return None


def _encoding(data: bytes, form: TextForm) -> str | None:
    if data.startswith(codecs.BOM_UTF8) and not form.encoding:
        form = TextForm(encoding="utf-8")
    for encoding in (form.encoding,) if form.encoding else ("utf-8", "windows-1252"):
        with suppress(UnicodeError, LookupError):
            data.decode(encoding)
            return encoding
    return None
