"""Takes out the copies of what is printed more than once: the duplicate and the triplicate."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.formats.page_layout.phrases import Line
from huellitas_desktop.tables.pages import WIDTH
from huellitas_desktop.values.text import fold

_MARK = re.compile(vocabulary("values")["copy_marks"])
_STAMPS = re.compile(
    r"\b(pag(ina|e)?|hoja|folha)\W*(n\w*\W*)?\d+( ?(/|de|of) ?\d+)?|\b\d\d?:\d\d(:\d\d)?\b"
)
_FEWEST_LINES = 3
_READ_ALIKE = 0.9
"""The share of their figures that two pictures of one thing have in common."""


class _Leaf:
    """A page, or the part of one that may be a whole copy."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.texts = tuple(filter(None, map(_text, lines)))
        unpriced = (text for line in lines if not line.has_price for text in line.texts)
        marks = (_MARK.search(fold(text)) for text in unpriced)
        self.mark = next((found[1] for found in marks if found), "")
        self.figures = Counter(re.findall(r"\d(?:[\d.,]*\d)?", " ".join(self.texts)))
        self.is_picture = not any(p.font for line in lines for p in line.phrases)

    def is_marked_copy_of(self, other: "_Leaf") -> bool:
        """A marked copy may have words of its own, such as a line to sign on, or no prices."""
        if self.mark in ("", "original", other.mark):
            return False
        extra = self.figures - other.figures
        if self.is_picture and not any(map(_is_a_serial, extra)):
            return extra.total() <= (1 - _READ_ALIKE) * self.figures.total()
        return not extra


def without_copies(pages: Sequence[list[Line]]) -> tuple[list[list[Line]], tuple[int, ...]]:
    """Each page's lines that are seen for the first time, and the pages that had others."""
    kept: list[list[Line]] = []
    seen, copies = dict[tuple[str, ...], _Leaf](), list[int]()
    for number, lines in enumerate(pages):
        kept.append([])
        for leaf in _leaves(lines):
            is_copy = leaf.texts in seen or any(map(leaf.is_marked_copy_of, seen.values()))
            if is_copy and leaf.figures:
                copies.append(number)
                continue
            kept[-1] += leaf.lines
            seen[leaf.texts] = leaf
    return kept, tuple(dict.fromkeys(copies))


def _leaves(lines: list[Line]) -> list[_Leaf]:
    """A short note is often printed twice on one sheet, one over or beside the other."""
    for parts in _ways_to_cut(lines):
        if all(len(part) >= _FEWEST_LINES and not part[0].has_price for part in parts):
            first, *others = leaves = list(map(_Leaf, parts))
            if all(one.texts == first.texts or one.is_marked_copy_of(first) for one in others):
                return leaves
    return [_Leaf(lines)]


def _ways_to_cut(lines: list[Line]) -> Iterator[list[list[Line]]]:
    """Wherever the page's first words come again: further down, or in its right half."""
    texts = [_text(line) for line in lines]
    first = next((at for at, text in enumerate(texts) if text), None)
    if first is None:
        return
    if again := [
        at - first for at, text in enumerate(texts) if at > first and text == texts[first]
    ]:
        yield [lines[start:end] for start, end in pairwise([0, *again, len(lines)])]
    left, right = ([_half(line, is_right) for line in lines] for is_right in (False, True))
    if _text(left[first]) == _text(right[first]):
        yield [[line for line in half if line.phrases] for half in (left, right)]


def _half(line: Line, is_right: bool) -> Line:
    return Line(line.page, [p for p in line.phrases if (p.centre > WIDTH / 2) == is_right])


def _text(line: Line) -> str:
    """Without what differs from copy to copy: its mark, its page's number and the time."""
    texts = [fold(text) for text in line.texts]
    if line.has_price:  # `Original` may also be a flavour
        return " ".join(texts)
    return " ".join(_STAMPS.sub("", " ".join(_MARK.sub("", text) for text in texts)).split())


def _is_a_serial(figure: str) -> bool:
    """Such as an invoice's number, in which two invoices for the same goods differ."""
    return figure.startswith("00") and len(figure) > 5
