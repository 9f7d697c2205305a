"""Finds a page's rules in its image, so that drawn and photographed ones are found alike."""

from collections.abc import Iterator, Sequence

import numpy as np
import numpy.typing as npt

from huellitas_desktop.tables.pages import WIDTH, Stroke, Word

Pixels = npt.NDArray[np.uint8]
_Mask = npt.NDArray[np.bool_]

_CONTRAST = 7  # of 255
_SHORTEST_ACROSS, _SHORTEST_DOWN = 28, 11
_MOST = 4_000


def strokes_in(
    grey: Pixels, words: Sequence[Word]
) -> tuple[tuple[Stroke, ...], tuple[Stroke, ...]]:
    """Those that run across, and those that run down."""
    scale, free = grey.shape[1] / WIDTH, np.ones(grey.shape, dtype=bool)
    for word in words:
        left, top, right, bottom = (max(0, side * scale) for side in word.box)
        over = (
            max(0, round(top - 1.5)) if word.font else round(top)
        )  # a drawn letter's edge is soft
        free[over : round(bottom), round(left) : round(right)] = False
    levels = grey.astype(np.int16)
    return (
        tuple(_along(levels, free, ~free, scale, _SHORTEST_ACROSS)),
        tuple(_along(levels.T, free.T, np.zeros_like(free.T), scale, _SHORTEST_DOWN)),
    )


def _along(
    levels: npt.NDArray[np.int16], free: _Mask, hidden: _Mask, scale: float, shortest: float
) -> Iterator[Stroke]:
    steps, found = levels[2:] - levels[:-2], list[tuple[int, int, int]]()
    for edge in (steps > _CONTRAST, steps < -_CONTRAST):
        edge &= free[1:-1]
        lines = np.flatnonzero(edge.sum(axis=1) >= shortest * scale)
        # A rule goes on behind a word, over a speck, and where it wavers by a pixel.
        seen = edge[lines] | edge[np.maximum(lines - 1, 0)]
        on = seen | hidden[1:-1][lines]
        on[:, 2:-2] |= on[:, :-4] & on[:, 4:]
        at, ends = np.nonzero(np.diff(on, prepend=False, append=False, axis=1))
        at, starts, ends, so_far = at[::2], ends[::2], ends[1::2], np.cumsum(seen, axis=1)
        long = so_far[at, ends - 1] - so_far[at, starts] >= np.maximum(
            shortest * scale, (ends - starts) / 8
        )
        found += zip(*(part[long].tolist() for part in (lines[at], starts, ends)), strict=True)
    last: dict[tuple[int, int], int] = {}
    for line, start, end in sorted(found)[:_MOST]:
        if line - last.get(ends_of := (start // 4, end // 4), -9) > 3:  # a rule has two edges
            last[ends_of] = line
            yield Stroke(*(round(side / scale, 1) for side in (line + 2, start, end)))


def has_ink(grey: Pixels, word: Word) -> bool:
    """Text that is white on white, clipped away or covered is not on the page for its reader."""
    scale = grey.shape[1] / WIDTH
    left, top, right, bottom = (max(0, round(side * scale)) for side in word.box)
    area = grey[top : bottom + 1, left : right + 1]
    return bool(area.size and int(area.max()) - int(area.min()) > _CONTRAST)
