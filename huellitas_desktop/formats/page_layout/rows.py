"""Tells a panel's headers and items, and joins the lines that are one row."""

import re
from collections.abc import Sequence

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.formats.judge import Judge
from huellitas_desktop.formats.page_layout.cells import linked
from huellitas_desktop.formats.page_layout.phrases import Line, Sort
from huellitas_desktop.formats.page_layout.ruled_rows import ruled_rows
from huellitas_desktop.formats.page_layout.stacking import stack
from huellitas_desktop.formats.page_layout.unruled_rows import unruled_rows
from huellitas_desktop.tables.pages import HEADER, ITEM, Page
from huellitas_desktop.values.text import fold, words

SUM = "sum"
"""A role while laying out: a totals line, or a charge beside it."""


def rows_of(lines: list[Line], page: Page, judge: Judge) -> list[Line]:
    ruled = ruled_rows(lines, page)
    rows = ruled or lines
    _tell_roles(rows, judge)
    rows = _with_whole_headers(rows, judge, is_ruled=bool(ruled))
    for at, row in enumerate(rows):
        if row.role == HEADER:
            row.phrases = linked(row.phrases)
        below = (one.role for one in rows[at + 1 :] if one.role or len(one.phrases) > 1)
        if row.role == HEADER and next(below, ITEM) == HEADER:
            row.role = ""
    return rows if ruled else unruled_rows(rows)


def _tell_roles(rows: list[Line], judge: Judge) -> None:
    for row in rows:
        wordy = [phrase.text for phrase in row.phrases if not phrase.sort]
        labels = sum(text.endswith(":") or ": " in text for text in wordy)
        if (
            len(wordy) > 1
            and not row.has_price
            and 2 * len(wordy) > len(row.phrases)
            and not labels
        ):
            if judge(wordy) >= max(
                2, min(4, 0.4 * len(wordy)), 2 * (len(row.phrases) - len(wordy))
            ):
                row.role = HEADER
                continue
        if row.has_amount and wordy and all(map(_is_a_sum, wordy[-1:] if labels else wordy)):
            row.role = SUM
        elif row.has_amount and (row.has_price or not labels):
            row.role = ITEM
    _doubt_the_unpriced([row for row in rows if row.role == ITEM])
    counted = [row for row in rows if not row.role and len(row.phrases) > 1 and row.phrases[0].sort]
    if len(counted) > 2 * sum(row.role == ITEM for row in rows):  # a note with quantities alone
        for row in counted:
            row.role = ITEM
    for at, row in enumerate(rows):
        if not row.role and _heads(row, rows[max(0, at - 1) : at], rows[at + 1 : at + 4], judge):
            row.role = HEADER


def _doubt_the_unpriced(items: Sequence[Line]) -> None:
    """Where many have prices, a line with no figure among those loses its role.

    It is an address, a barcode under a name, or an item with no price.
    """
    if 3 * sum(row.has_price for row in items) <= len(items):
        return
    prices = [phrase for row in items for phrase in row.phrases[1:] if phrase.sort is Sort.PRICE]
    for row in items:
        figures = (phrase for phrase in row.phrases[1:] if phrase.sort)
        if not row.has_price and not any(a.overlaps(b) for a in figures for b in prices):
            row.role = ""


def _is_a_sum(label: str) -> bool:
    values = vocabulary("values")
    return bool(
        re.fullmatch(values["totals"], " ".join(words(label)))
        or re.match(values["carried"], fold(label))
    )


def _heads(row: Line, above: Sequence[Line], below: Sequence[Line], judge: Judge) -> bool:
    """Words over an item's amounts, which no unpriced item would have."""
    item = next((one for one in below if one.role or len(one.phrases) > 1), None)
    if (
        item is None
        or item.role != ITEM
        or len(row.phrases) < 2
        or any(p.sort for p in row.phrases)
    ):
        return False
    if any(text.endswith(":") or ": " in text for text in row.texts):
        return False
    amounts = [one for one in item.phrases[1:] if one.sort]
    over = [one for one in row.phrases if any(map(one.overlaps, amounts))]
    among_items = any(one.role == ITEM and row.top - one.bottom < row.size for one in above)
    stands_out = not any(row.phrases[0].looks_like(one) for one in item.phrases)
    is_known = bool(judge([one.text for one in over]))
    return bool(over) and (is_known or (not among_items and (stands_out or len(over) > 1)))


def _with_whole_headers(rows: list[Line], judge: Judge, *, is_ruled: bool) -> list[Line]:
    """A header's captions may take several lines."""
    rows = list(rows)
    for header in [row for row in rows if row.role == HEADER]:
        if is_ruled and header in rows[:-1]:
            at = rows.index(header) + 1
            rows[at + 1 : at + 1] = _title_in(rows[at], header, judge)
        for step in (1, -1):
            while header in rows and 0 <= (at := rows.index(header) + step) < len(rows):
                if (is_ruled and len(rows[at].phrases) < 2) or not _goes_with(header, rows[at]):
                    break
                stack(header, rows.pop(at).phrases, is_header=True)
    return rows


def _title_in(row: Line, header: Line, judge: Judge) -> list[Line]:
    """The first section's title may share the header's second line, and is taken out of it."""
    if row.role not in ("", HEADER) or len(row.phrases) < 3 or row.phrases[0].sort:
        return []
    first = row.phrases[0]
    over = [one.text for one in header.phrases if one.overlaps(first)]
    if (
        len(over) != 1
        or not judge(over)
        or judge([f"{over[0]} {first.text}"])
        or judge([first.text])
    ):
        return []
    return (
        [Line(row.page, [row.phrases.pop(0)])]
        if first.centre < (header.phrases[0].left + header.phrases[-1].right) / 2
        else []
    )


def _goes_with(header: Line, row: Line) -> bool:
    gap = max(row.top - header.bottom, header.top - row.bottom)
    if row.role not in ("", HEADER) or gap > 0.8 * header.size or row.phrases[0].sort:
        return False
    if not all(
        any(map(one.looks_like, header.phrases)) and ":" not in one.text for one in row.phrases
    ):
        return False
    under = [sum(map(one.overlaps, header.phrases)) for one in row.phrases]
    if len(row.phrases) > 1 or gap < 0:
        return max(under) < 4
    (lone,) = row.phrases
    return (
        under == [1]
        and len(lone.text) < 16
        and lone.left > (header.phrases[0].left + header.phrases[-1].right) / 2
    )
