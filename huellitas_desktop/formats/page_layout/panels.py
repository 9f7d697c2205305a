"""Unfolds a page that is set in panels, like a newspaper, so that they are read one by one."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from huellitas_desktop.formats.page_layout.columns import Column, find_columns
from huellitas_desktop.formats.page_layout.phrases import Line, Phrase, Sort, lines_of
from huellitas_desktop.tables.pages import WIDTH, Page

_FEWEST_LINES = 4
_LETTERS_OF_A_NAME = 4


class Gutter(NamedTuple):
    at: float
    shift: float
    """Lays the panel to its right over the first."""


def panels_of(
    lines: list[Line], page: Page, before: Sequence[Gutter]
) -> tuple[list[list[Line]], Sequence[Gutter]]:
    """`before` are the gutters of the page before, which a page that is half empty shares."""
    items = [line for line in lines if line.has_amount and len(line.phrases) > 1]
    gutters = (
        _between_cards(lines) or _gutters(items) or (before if _keeps_to(items, before) else ())
    )
    if not gutters or not items:
        return [lines], gutters
    panels: list[list[Phrase]] = [[] for _ in range(len(gutters) + 1)]
    places, foot = [gutter.at for gutter in gutters], list[Line]()
    for line in lines:
        crosses = any(p.left + p.size < x < p.right - p.size for p in line.phrases for x in places)
        if crosses and line.top > items[-1].bottom:
            foot.append(line)
            continue
        for phrase in line.phrases:
            at = (
                0
                if crosses and line.bottom < items[0].top
                else bisect_right(places, phrase.left + phrase.size)
            )
            panels[at].append(phrase)
    for gutter, panel in zip(gutters, panels[1:], strict=True):
        for phrase in panel:
            phrase.shift = gutter.shift
    return [*(lines_of(panel, page, lines[0].page) for panel in panels), foot], gutters


def _gutters(items: Sequence[Line]) -> list[Gutter]:
    """Each panel has its column of names, with as many columns before it and figures after."""
    if len(items) < _FEWEST_LINES:
        return []
    columns = [one for one in find_columns(items, every_line=True) if one.filled * len(items) > 1.5]
    most = max((one.letters / one.filled for one in columns), default=0)
    # Where some lines begin half way across, even short words are another panel's names.
    first_price = min((one.left for one in columns if one.sort is Sort.PRICE), default=WIDTH)
    is_uneven = any(
        line.phrases[0].left > first_price and not line.phrases[0].sort for line in items
    )
    names = [
        at
        for at, one in enumerate(columns)
        if not one.sort
        and (
            one.letters / one.filled > max(_LETTERS_OF_A_NAME, 0.45 * most)
            or (is_uneven and any(c.sort is Sort.PRICE for c in columns[at + 1 : at + 2]))
        )
    ]
    names = [
        at
        for before, at in pairwise([-1, *names])
        if before < 0 or any(c.sort for c in columns[before:at])
    ]
    if len(names) < 2:
        return []
    starts = [at - names[0] for at in names]
    groups = [columns[start:end] for start, end in pairwise([*starts, len(columns)])]
    if not all(_alike(groups[0], group, names[0]) for group in groups):
        return []
    return [
        Gutter((left[-1].right + right[0].left) / 2, columns[names[0]].left - right[names[0]].left)
        for left, right in pairwise(groups)
    ]


def _between_cards(lines: Sequence[Line]) -> list[Gutter]:
    """A catalogue's cards stand in rows: a line of names, and under each its price."""
    priced = [line for line in lines if line.has_price]
    cards = [
        (names, prices)
        for names, prices in pairwise(lines)
        if 1 < len(prices.phrases) == len(names.phrases)
        and all(one.sort is Sort.PRICE for one in prices.phrases)
        and all(
            not one.sort and len(one.text) > 3 and one.overlaps(price)
            for one, price in zip(names.phrases, prices.phrases, strict=True)
        )
    ]
    texts = [text for names, _prices in cards for text in names.texts]
    if not cards or 3 * len(cards) < len(priced) or 2 * len(set(texts)) <= len(texts):
        return []
    columns = find_columns([line for card in cards for line in card])
    return [
        Gutter((left.right + right.left) / 2, columns[0].left - right.left)
        for left, right in pairwise(columns)
    ]


def _alike(first: Sequence[Column], other: Sequence[Column], name: int) -> bool:
    def amounts(group: Sequence[Column]) -> list[int]:
        return [column.sort for column in group[name:] if column.sort]

    if len(other) <= name or not amounts(first) or not amounts(other):
        return False
    widths = sorted(group[-1].right - group[0].left for group in (first, other))
    return (
        max(amounts(first)) == max(amounts(other))
        and abs(len(first) - len(other)) < 2
        and widths[0] > 0.6 * widths[1]
    )


def _keeps_to(items: Sequence[Line], gutters: Sequence[Gutter]) -> bool:
    """No phrase crosses them, and what is to the left of each ends in a figure."""
    for gutter in gutters:
        for line in items:
            before = [phrase for phrase in line.phrases if phrase.left < gutter.at]
            if before and line.has_price and len(before) > 1 and before[-1].right > gutter.at:
                return False
        lefts = [[p for p in line.phrases if p.left < gutter.at] for line in items]
        if 2 * sum(any(p.sort for p in left[1:]) for left in lefts) < sum(map(bool, lefts)):
            return False
    return True
