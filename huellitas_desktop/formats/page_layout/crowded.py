"""Parts a name that fills its column from the next cell, which is a space or less after it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from huellitas_desktop.formats.page_layout.phrases import Phrase, Sort, sort_of
from huellitas_desktop.tables.pages import Word

_GLUED = re.compile(r"(.*[^\W\d][^\d$]*)(\$?\d[\d.,]*[.,]\d\d)")
_TYPEWRITER = re.compile(r"(?i)cour|mono(?!type)|consol|typewriter|fixed")
_FEWEST_CELLS = 2


def uncrowded(phrases: Sequence[Phrase]) -> list[Phrase]:
    """A figure is a cell of its own where it lines up with the page's figures of its sort."""
    columns = {sort: _Figures(phrases, sort) for sort in (Sort.FIGURE, Sort.PRICE)}
    parts = [part for phrase in phrases for part in _parted(phrase, columns)]
    stops = _tab_stops(parts)
    heights = Counter(round(phrase.middle) for phrase in parts)
    return [
        cell
        for phrase in parts
        for cell in (_at_stops(phrase, stops) if heights[round(phrase.middle)] > 1 else [phrase])
    ]


def _is_typed(phrase: Phrase) -> bool:
    return bool(_TYPEWRITER.search(phrase.font))


def _tab_stops(phrases: Sequence[Phrase]) -> set[int]:
    """On a typewriter's page, where several cells of words begin and hardly a word runs across."""
    typed = [phrase for phrase in phrases if _is_typed(phrase)]
    boxes = [word.box for phrase in typed for word in phrase.words]
    starts = Counter(round(phrase.left) for phrase in typed if not phrase.sort)
    return {
        x
        for x, count in starts.items()
        if count >= max(_FEWEST_CELLS, 3 * sum(box.left + 2 < x < box.right + 2 for box in boxes))
    }


def _at_stops(phrase: Phrase, stops: set[int]) -> list[Phrase]:
    cuts = [at for at, word in enumerate(phrase.words) if at and round(word.box.left) in stops]
    if not (cuts and _is_typed(phrase)):
        return [phrase]
    return [Phrase(phrase.words[start:end]) for start, end in pairwise([0, *cuts, None])]


class _Figures:
    """The edges of those that stand alone."""

    def __init__(self, phrases: Sequence[Phrase], sort: Sort) -> None:
        boxes = [phrase.box for phrase in phrases if phrase.sort is sort]
        self._lefts = sorted(box.left for box in boxes)
        self._rights = sorted(box.right for box in boxes)

    def line_up_with(self, word: Word) -> bool:
        slack = (0.1 if word.font else 0.3) * (word.box.bottom - word.box.top)
        return any(
            bisect_right(edges, x + slack) - bisect_left(edges, x - slack) >= _FEWEST_CELLS
            for edges, x in ((self._lefts, word.box.left), (self._rights, word.box.right))
        )


def _parted(phrase: Phrase, columns: dict[Sort, _Figures]) -> Iterator[Phrase]:
    """A whole number may be part of a name, so only the last word is tried for one."""
    if phrase.sort:
        yield phrase
        return
    words, start = [*phrase.words[:-1], *_unglued(phrase.words[-1], columns[Sort.PRICE])], 0
    for at, word in enumerate(words):
        sort = sort_of(word.text)
        is_tried = sort is Sort.PRICE or (sort is Sort.FIGURE and 0 < at == len(words) - 1)
        if is_tried and columns[sort].line_up_with(word):
            yield from (Phrase(part) for part in (words[start:at], [word]) if part)
            start = at + 1
    if not start:
        yield phrase
    elif words[start:]:
        yield Phrase(words[start:])


def _unglued(word: Word, prices: _Figures) -> list[Word]:
    """As on a typewriter, where every letter is as wide as the next."""
    if found := _GLUED.fullmatch(word.text):
        box = word.box
        x = box.left + (box.right - box.left) * len(found[1]) / len(word.text)
        price = replace(word, text=found[2], box=box._replace(left=x))
        if prices.line_up_with(price):
            return [replace(word, text=found[1], box=box._replace(right=x)), price]
    return [word]
