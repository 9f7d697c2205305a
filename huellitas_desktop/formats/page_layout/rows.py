"""Tells a panel's headers and items, and joins the lines that are one row."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.formats.page_layout.phrases import Line, Phrase, Sort
from huellitas_desktop.formats.page_layout.ruled_rows import ruled_rows
from huellitas_desktop.formats.page_layout.stacking import stack
from huellitas_desktop.tables.pages import HEADER, ITEM, Page
from huellitas_desktop.values.text import fold, words

Judge = Callable[[Sequence[str]], int]
SUM = "sum"
"""A role while laying out: a totals line, or a charge beside it."""


def rows_of(lines: list[Line], page: Page, judge: Judge) -> list[Line]:
    ruled = ruled_rows(lines, page)
    rows = ruled or lines
    _tell_roles(rows, judge)
    rows = _with_whole_headers(rows, judge, is_ruled=bool(ruled))
    for at, row in enumerate(rows):
        below = (one.role for one in rows[at + 1 :] if one.role or len(one.phrases) > 1)
        if row.role == HEADER and next(below, ITEM) == HEADER:
            row.role = ""
    return rows if ruled else _joined(rows)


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
    items = [row for row in rows if row.role == ITEM]
    prices = [phrase for row in items for phrase in row.phrases[1:] if phrase.sort is Sort.PRICE]
    for row in items if 3 * sum(row.has_price for row in items) > len(items) else ():
        figures = (phrase for phrase in row.phrases[1:] if phrase.sort)
        if not row.has_price and not any(
            one.overlaps(price) for one in figures for price in prices
        ):
            row.role = ""  # an address, a barcode under a name, or an item with no price
    counted = [row for row in rows if not row.role and len(row.phrases) > 1 and row.phrases[0].sort]
    if len(counted) > 2 * sum(row.role == ITEM for row in rows):  # a note with quantities alone
        for row in counted:
            row.role = ITEM
    for at, row in enumerate(rows):
        if not row.role and _heads(row, rows[max(0, at - 1) : at], rows[at + 1 : at + 4], judge):
            row.role = HEADER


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


def _joined(rows: list[Line]) -> list[Line]:
    """With no rules, by spacing, by type, and by what an item would otherwise lack."""
    items = [row for row in rows if row.role == ITEM]
    if not items:
        return rows
    spacing = _Spacing(rows)
    rows = _without_second_lines(rows, spacing)
    joined: list[Line] = []
    loose: list[Line] = []
    for row in [*rows, None]:
        if row is not None and not row.role:
            loose.append(row)
            continue
        above = joined[-1] if joined and joined[-1].role == ITEM else None
        below = row if row and row.role == ITEM else None
        if below and all(phrase.sort for phrase in below.phrases):
            for line in reversed(_from_its_heading(loose)):
                stack(below, loose.pop(loose.index(line)).phrases)
        while (
            below
            and loose
            and spacing.leads_to(loose[-1], below, loose[-2] if loose[1:] else above)
        ):
            stack(below, loose.pop().phrases)
        while above and loose and spacing.follows(above, loose[0], loose[1] if loose[1:] else row):
            stack(above, loose.pop(0).phrases)
        joined += [*loose, *([row] if row else [])]
        loose = []
    return joined


def _from_its_heading(loose: Sequence[Line]) -> Sequence[Line]:
    """Over a price that stands alone, a name in bold and the few lines that describe it."""
    for at in range(len(loose) - 1, max(-1, len(loose) - 5), -1):
        if "bold" in loose[at].phrases[-1].font.lower():
            is_close = all(b.top - a.bottom < a.size for a, b in pairwise(loose[at:]))
            return loose[at:] if is_close and at < len(loose) - 1 else ()
    return ()


def _without_second_lines(rows: list[Line], spacing: "_Spacing") -> list[Line]:
    """Where items with a name and lines of figures alternate, each pair is one row."""
    items = [row for row in rows if row.role == ITEM]
    pairs = [
        (one, other)
        for one, other in pairwise(rows)
        if one.role == other.role == ITEM and spacing.name_in(one) and not spacing.name_in(other)
    ]
    if len(pairs) < max(2, 0.4 * len(items)):  # a lone figure that slipped down a line
        pairs = [
            (one, other)
            for one, other in pairs
            if len(other.phrases) == 1 < len(one.phrases) - 1
            and other.top - one.bottom < one.size
            and not any(map(other.phrases[0].overlaps, one.phrases))
        ]
    for one, other in pairs:
        stack(one, other.phrases)
    gone = {other for _one, other in pairs}
    return [row for row in rows if row not in gone]


class _Spacing:
    """What is usual in one panel."""

    def __init__(self, rows: Sequence[Line]) -> None:
        at = [at for at, row in enumerate(rows) if row.role == ITEM]
        body = [
            p
            for row in rows[max(0, at[0] - 1) : at[-1] + 2]
            if row.role != HEADER
            for p in row.phrases
        ]
        self._wordy = [phrase for phrase in body if not phrase.sort and len(phrase.text) > 3]
        varied = {re.sub(r"[\W\d]", "", phrase.text): phrase for phrase in self._wordy}
        places = [phrase.centre for phrase in varied.values() for _letter in phrase.text[::4]]
        typical = median(places) if places else 0
        self._name = min(varied.values(), key=lambda one: abs(one.centre - typical), default=None)
        gaps = [b.top - a.bottom for a, b in pairwise(rows) if a.role == b.role == ITEM]
        self._gap = median(gaps) if 4 * len(gaps) >= len(at) else None
        """Between two items of one line each, if there are such."""
        self._is_regular = self._gap is None and len(at) > 2

    def name_in(self, row: Line) -> Phrase | None:
        found = (
            p
            for p in row.phrases
            if not p.sort and self._name and p.overlaps(self._name) and p.left < self._name.centre
        )
        return next((phrase for phrase in found if re.search(r"[^\W\d]{3}", phrase.text)), None)

    def _is_close(self, gap: float, other: float, size: float) -> bool:
        """Closer to this item than to its other neighbour, and than items are to each other."""
        usual = other if self._gap is None else self._gap
        return gap < min(usual - 0.15 * size, other + 0.05 * size, size)

    def leads_to(self, row: Line, item: Line, before: Line | None) -> bool:
        gap, name = item.top - row.bottom, self.name_in(item)
        if name is None:
            return bool(self.name_in(row)) and gap < 1.5 * row.size
        further = row.top - before.bottom if before else 3 * row.size
        is_alike = all(one.looks_like(name) for one in row.phrases)
        return is_alike and (
            gap < 0
            or (
                gap < further - 0.15 * row.size
                and self._is_close(gap, further, row.size)
                and self._is_full(row.phrases[-1], name)
            )
        )

    def follows(self, item: Line, row: Line, after: Line | None) -> bool:
        gap, name = row.top - item.bottom, self.name_in(item)
        further = after.top - row.bottom if after else 3 * row.size
        if gap > 1.2 * row.size or row.size > (1.1 if row.phrases[0].font else 1.4) * item.size:
            return False
        starts_an_item = (
            len(row.phrases) > 1
            and row.phrases[0].overlaps(item.phrases[0])
            and item.phrases[0] is not name
        )
        if gap < 0 or (
            self._is_close(gap, further, row.size) and not (starts_an_item and gap > 0.3 * row.size)
        ):
            return True
        if starts_an_item or gap > further + 0.3 * row.size:
            return False
        if self._is_regular and name and not row.phrases[0].left < name.left - name.size:
            return row.phrases[0].looks_like(name) or row.size < 0.95 * name.size
        over = [[p for p in item.phrases if p.overlaps(one) and not p.sort] for one in row.phrases]
        return all(
            len(cell) == 1 and cell[0].looks_like(one) and self._is_full(cell[0], one)
            for cell, one in zip(over, row.phrases, strict=True)
        )

    def _is_full(self, upper: Phrase, lower: Phrase) -> bool:
        """Whether the lower's first word would not have fitted on the upper's last line."""
        is_aligned = (
            min(abs(upper.left - lower.left), abs(upper.centre - lower.centre)) < upper.size
        )
        peers = (one.box for one in self._wordy if one.overlaps(upper) and one.looks_like(upper))
        room = max((box.right - box.left for box in peers), default=0)
        last = [w.box for w in upper.words if w.box.bottom > upper.box.bottom - upper.size / 2]
        word = lower.words[0].box
        used = last[-1].right - last[0].left + upper.size / 3 + word.right - word.left
        return is_aligned and used > room and upper.sort is Sort.WORDS
