"""A list as people type it in a message: an item and its price to a line, among other talk."""

import re
import unicodedata

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.formats.readers.grid import Grid
from huellitas_desktop.tables.document import Document, Sheet
from huellitas_desktop.values.text import fold

_SIGN = r"(?:U\$[SD]|US\$|R\$|USD|[$€£₹])"
_AMOUNT = r"\d(?:[\d.,]*\d)?"
_SIGNED = re.compile(rf"{_SIGN} ?{_AMOUNT}|(?<![\w.,]){_AMOUNT} ?(?:[$€](?! ?\d)|pesos\b)")
_AT_THE_END = re.compile(rf"(?:(?<!\d):|:(?= )|[=→]|\s[-–]|\.{{2,}})\s*({_AMOUNT})\s*$")
_BARE = re.compile(
    r"(?<=[^\W\d][^\W\d]|\d[^\W\d]|[^\W\d]\.) (\d{1,3}(?:[.,]\d{3})+|\d{3,6})(?:[.,]\d\d)?$"
)
_STAMP = re.compile(r"^\[[\d/:, ]+(?:[ap]\.? ?m\.?)?[\d/:, ]*\] [^:]{1,40}: ")
_MARKS = re.compile(r"(?<!\w)[*_~]+|[*_~]+(?!\w)")
_SAMPLE = 50_000  # characters


def is_message(text: str) -> bool:
    """Most lines that have a figure have a price amid their words, and no cells."""
    lines = [line for line in text[:_SAMPLE].splitlines() if re.search(r"\d", line)]
    priced = [line for line in lines if _price_in(_plain(line))]
    in_cells = sum(
        bool(re.search(rf'[\t;|"]|,\s*{_SIGN}|\D,\d[\d.]*\s*$', line)) for line in priced
    )
    commas = {len(re.findall(r",(?! )", line)) for line in text[:_SAMPLE].splitlines()[:-1] if line}
    is_table = len(commas) == 1 and commas != {0} and not re.search(r"\d", text.partition("\n")[0])
    return len(priced) * 2 > len(lines) and in_cells * 4 <= len(priced) and not is_table


def read(text: str) -> Document:
    """A line with no price stays whole, as a title or a note does in a sheet."""
    rows: list[list[str]] = [["name", "price", "description"]]
    for line in map(_plain, text.splitlines()):
        if (found := _price_in(line)) is None:
            rows.append([line, "", ""])
            continue
        start, price, end = found
        name, rest = line[:start].rstrip(" :=→-–.…"), line[end:].lstrip(" .,-–")
        if len(_SIGNED.findall(line)) > 1:  # which of them is the price is for a person to say
            price, rest = line[start:], ""
        elif not name and rest:
            name, rest = rest, ""
        elif not name and len(rows) > 1 and not rows[-1][1]:  # the price went on to the next line
            name, rows[-1][0] = rows[-1][0], ""
        rows.append([name, price, rest])
    _settle_tax(rows)
    grid = Grid()
    grid.extend(rows)
    return Document(
        "message", (Sheet("", grid.frame(range(len(rows))), keyed=True, is_prose=True),)
    )


def _settle_tax(rows: list[list[str]]) -> None:
    """After every price, “+ IVA” is the list's terms. After only some, it holds those rows."""
    priced = [row for row in rows[1:] if row[1]]
    untaxed = [
        row
        for row in priced
        if re.search(vocabulary("values")["terms_written"]["untaxed"], fold(row[2]))
    ]
    if untaxed and len(untaxed) == len(priced):
        rows.append([untaxed[0][2], "", ""])
    for row in untaxed:
        row[1:] = row[1] if len(untaxed) == len(priced) else f"{row[1]} {row[2]}", ""


def _plain(line: str) -> str:
    """Without its sender, its bullets, its emoji and its marks for bold."""
    letters = (" " if _is_picture(letter) else letter for letter in _STAMP.sub("", line))
    return " ".join(_MARKS.sub("", "".join(letters)).split()).lstrip("-•·> ")


def _is_picture(letter: str) -> bool:
    return letter not in "°®™" and (
        unicodedata.category(letter) in ("So", "Cf")
        or letter in "\ufe0f\u20e3"
        or "\U0001f3fb" <= letter <= "\U0001f3ff"
    )


def _price_in(line: str) -> tuple[int, str, int] | None:
    """Where it starts, its text and where it ends."""
    if found := _SIGNED.search(line):
        return found.start(), found[0], found.end()
    if (found := _AT_THE_END.search(line)) and re.search(r"[^\W\d]{2}", line):
        return found.start(), found[1], found.end()
    if (found := _BARE.search(line)) and not re.fullmatch(r"20[2-4]\d", found[0].strip()):
        return found.start(), found[0].strip(), found.end()
    return None
