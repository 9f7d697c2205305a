"""Pairs the members of two rows, such as captions and columns, without crossing."""

from collections.abc import Callable

Pairs = tuple[tuple[int, int], ...]


def in_order(ours: int, theirs: int, likeness: Callable[[int, int], float]) -> Pairs:
    """The pairs whose likenesses add up to most. One below zero is never made."""
    after: list[tuple[float, Pairs]] = [(0, ())] * (theirs + 1)
    for one in reversed(range(ours)):
        best = list(after)
        for other in reversed(range(theirs)):
            score, pairs = after[other + 1]
            taken = score + likeness(one, other), ((one, other), *pairs)
            best[other] = max(taken, after[other], best[other + 1], key=lambda way: way[0])
        after = best
    return after[0][1]
