"""Changes cells of a text file, and not one other byte."""

import codecs
import re
from collections.abc import Sequence

from huellitas_desktop.publishing.their_file.figures import NewCell


def rewritten(data: bytes, separator: str, cells: Sequence[NewCell]) -> tuple[bytes, list[NewCell]]:
    """Also gives the cells that are not where they should be, which are left alone."""
    wide = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
    encoding = wide.get(data[:2], "latin-1")  # which keeps any byte, and so any other encoding
    text = data.decode(encoding, "surrogatepass")
    first = next((len(mark) for mark in ("\ufeff", "\xef\xbb\xbf") if text.startswith(mark)), 0)
    starts = [first, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))]
    plain = f"[^{re.escape(separator)}\r\n]*"
    field, pieces, done, missed = re.compile(f'(?: *"(?:[^"]|"")*")?{plain}'), list[str](), 0, []
    for cell in sorted(cells):
        found = field.match(text, starts[cell.line - 1])
        for _column in range(cell.column):
            goes_on = found and text.startswith(separator, found.end())
            found = field.match(text, found.end() + 1) if found and goes_on else None
        if found is None or re.findall("[0-9]", found[0]) != re.findall("[0-9]", cell.old):
            missed.append(cell)
            continue
        new = cell.style.rewritten(found[0], cell.value)
        is_quoted = found[0].lstrip().startswith('"')
        if (is_quoted or separator in new) and not new.lstrip().startswith('"'):
            new = f'"{new}"'
        pieces += text[done : found.start()], new
        done = found.end()
    return "".join((*pieces, text[done:])).encode(encoding, "surrogatepass"), missed
