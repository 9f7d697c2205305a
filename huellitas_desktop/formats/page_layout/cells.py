"""Puts each of a row's phrases in its column."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

from huellitas_desktop.formats.page_layout.columns import Column, column_of
from huellitas_desktop.formats.page_layout.phrases import Line, Phrase, Sort, sort_of
from huellitas_desktop.tables.pages import Spot, Word

Cells = dict[int, list[Phrase]]


def spot_of(phrases: Sequence[Phrase], glue: str = " ") -> Spot:
    return Spot(
        glue.join(phrase.text for phrase in phrases),
        reduce(or_, (phrase.box for phrase in phrases)),
        min(word.confidence for phrase in phrases for word in phrase.words),
    )


def cells_of(line: Line, columns: Sequence[Column]) -> Cells:
    cells = defaultdict[int, list[Phrase]](list)
    for whole in line.phrases:
        for phrase in _apart(whole, columns):
            cells[column_of(phrase, columns)].append(phrase)
    priced = [at for at, column in enumerate(columns) if column.sort is Sort.PRICE]
    for at, phrases in list(cells.items()) if len(priced) == 1 and priced[0] not in cells else ():
        if not columns[at].sort and len(phrases) > 1 and phrases[-1].sort is Sort.PRICE:
            cells[priced[0]] = [phrases.pop()]  # it follows its name, short of its column
    return cells


def _apart(phrase: Phrase, columns: Sequence[Column]) -> Iterator[Phrase]:
    """A code and its name, or a name and its figure, may stand only a space apart."""
    words = phrase.words
    if (
        len(words) > 1
        and not phrase.sort
        and sum(one.overlap(phrase.left, phrase.right) > 0 for one in columns) > 1
    ):
        for at in (1, len(words) - 1):
            left, right = Phrase(words[:at], phrase.shift), Phrase(words[at:], phrase.shift)
            lone, one, other = (
                left if at == 1 and left.sort else right,
                column_of(left, columns),
                column_of(right, columns),
            )
            its = columns[one if lone is left else other]
            is_within = its.overlap(lone.centre, lone.centre) > -lone.size / 4
            if one != other and sort_of(lone.text) and its.sort and is_within:
                yield from _apart(left, columns)
                yield from _apart(right, columns)
                return
    yield phrase


def cut_at(line: Line, edges: Sequence[float]) -> None:
    """Parts its phrases wherever the user has drawn an edge."""
    parts = defaultdict[tuple[int, int], list[Word]](list)
    for at, phrase in enumerate(line.phrases):
        for word in phrase.words:
            parts[
                at, bisect_right(edges, (word.box.left + word.box.right) / 2 + phrase.shift)
            ].append(word)
    line.phrases = [Phrase(words, line.phrases[at].shift) for (at, _column), words in parts.items()]


def captions_of(header: Line, columns: Sequence[Column]) -> Cells:
    """One for each column, in their order. A caption over no values is left out."""
    captions = [part for whole in _whole(header, columns) for part in _by_column(whole, columns)]
    overlaps = {
        (at, place): column.overlap(caption.left, caption.right)
        for at, caption in enumerate(captions)
        for place, column in enumerate(columns)
        if not any(
            min(caption.centre, column.right) < x < max(caption.centre, column.left)
            and not column.left < x < column.right
            for x in header.walls
        )
    }
    pairs: dict[int, int] = {}
    for at, place in sorted(
        overlaps,
        key=lambda pair: -overlaps[pair] / (captions[pair[0]].right - captions[pair[0]].left + 1),
    ):
        in_order = all(
            (at < other) == (place < its) and place != its for other, its in pairs.items()
        )
        if at not in pairs and in_order and overlaps[at, place] > -12 * captions[at].size:
            pairs[at] = place
    return {place: [captions[at]] for at, place in pairs.items()}


def _whole(header: Line, columns: Sequence[Column]) -> list[Phrase]:
    """On a typewriter's page, the words of one caption may stand as far apart as two."""
    captions: list[Phrase] = []
    for caption in header.phrases:
        pair = (*captions[-1:], caption)
        is_adrift = any(
            all(one.overlap(p.left, p.right) < p.size / 2 for one in columns) for p in pair
        )
        walled = any(pair[0].right < x < caption.left for x in header.walls)
        if (
            captions
            and is_adrift
            and not walled
            and caption.left - captions[-1].right < 1.1 * caption.size
        ):
            caption = Phrase([*captions.pop().words, *caption.words], caption.shift)
        captions.append(caption)
    return captions


def _by_column(caption: Phrase, columns: Sequence[Column]) -> Iterator[Phrase]:
    """Captions that nearly touch were read as one."""
    room = caption.right - caption.left
    under = [
        one
        for one in columns
        if one.overlap(caption.left, caption.right) > 0.4 * min(one.right - one.left, room)
    ]
    if len(under) > 1:
        under = [one for one in columns if one.overlap(caption.left, caption.right) > -caption.size]
    if len(under) < 2:
        yield caption
        return
    parts = defaultdict[int, list[Word]](list)
    for word in caption.words:
        left, right = word.box.left + caption.shift, word.box.right + caption.shift
        parts[max(range(len(under)), key=lambda at: under[at].overlap(left, right))].append(word)
    yield from (Phrase(words, caption.shift) for _at, words in sorted(parts.items()))
