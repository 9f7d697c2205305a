"""Text as it is stored, and text as it is compared."""

import re
import unicodedata

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_LINE_END = re.compile("\r\n?|[\x0b\x0c]")
_WORD = re.compile(r"[^\W_]+")


def tidy(text: str) -> str:
    """Trims, composes accents, and drops what cannot be seen or stored."""
    text = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", _LINE_END.sub("\n", _ODD_SPACE.sub(" ", text))).strip()


def fold(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def words(text: str) -> list[str]:
    """The folded words, without punctuation."""
    return _WORD.findall(fold(text))


def shorten(text: str, most: int = 60) -> str:
    """One short line, for quoting a value in a message."""
    text = " ".join(tidy(text[: most * 4]).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def spelling(header: str) -> str:
    """Without case, accents, spacing or punctuation."""
    return "".join(words(header.replace("%", " percent ")))
