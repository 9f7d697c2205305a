"""Ranks products for each line, and says how sure the first is.

A first pass finds the pairs that are likelier than not. With the links already accepted, they
show the seller's own words and the usual ratio of prices, by which later passes judge all again.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.shop.catalogue.proposals.certainty import Certainty
from huellitas_desktop.shop.catalogue.proposals.comparison import Comparison, Named
from huellitas_desktop.shop.catalogue.proposals.likeness import Scores
from huellitas_desktop.shop.catalogue.sizes import differences
from huellitas_desktop.values.columns import Integers

MOST_CANDIDATES = 5
_TO_LEARN_FROM, _LATER_PASSES = 0.5, 2


class Ranked(NamedTuple):
    certainty: Certainty
    products: list[int]
    """Their places in the catalogue, the best first."""
    chance: float


class Judged(NamedTuple):
    lines: Integers
    products: Integers
    features: dict[str, Scores]
    taken: Integers
    """The products that are other lines' already."""


def rank(
    lines: Sequence[Named], products: Sequence[Named], known: Mapping[int, int], progress: Progress
) -> dict[int, Ranked]:
    """For the lines that are not `known` to be some product, by their places."""
    if not products or len(known) == len(lines):
        return {at: Ranked(Certainty.NONE, [], 0) for at in range(len(lines)) if at not in known}
    judged, limits, found = judge(lines, products, known, progress), vocabulary("matching"), {}
    chances = chances_of(judged, limits["weights"])
    order = np.argsort(-chances, axis=1, kind="stable")[:, :MOST_CANDIDATES]
    shares = judged.features["their_share"] + judged.features["code"]
    best, chance, shared = (
        np.take_along_axis(one, order, 1).tolist() for one in (judged.products, chances, shares)
    )
    for at, line in enumerate(judged.lines.tolist()):
        is_sure = chance[at][0] >= limits["sure"] and not differences(
            lines[line].name, products[best[at][0]].name
        )
        certainty = Certainty.LIKELY if chance[at][0] >= limits["likely"] else Certainty.NONE
        some = [one for one, share in zip(best[at], shared[at], strict=True) if share > 0]
        found[line] = Ranked(Certainty.SURE if is_sure else certainty, some, chance[at][0])
        if not some:
            found[line] = Ranked(Certainty.NONE, [], 0)
    return found


def judge(
    lines: Sequence[Named], products: Sequence[Named], known: Mapping[int, int], progress: Progress
) -> Judged:
    comparison = Comparison(lines, products)
    open_ones = np.array([at for at in range(len(lines)) if at not in known], np.int64)
    linked, taken = (np.array(list(side), np.int64) for side in (known, known.values()))
    comparison.words.learn(linked, taken, least=2)
    shortlist = comparison.shortlist(open_ones, progress)
    judged = Judged(
        open_ones, shortlist, comparison.features(open_ones, shortlist, (linked, taken)), taken
    )
    for _pass in range(_LATER_PASSES):
        progress.check()
        chances = chances_of(judged, vocabulary("matching")["weights"])
        sure = chances.max(axis=1) > _TO_LEARN_FROM
        right = (
            np.concatenate([linked, open_ones[sure]]),
            np.concatenate([taken, shortlist[sure, chances[sure].argmax(axis=1)]]),
        )
        comparison.words.learn(*right, least=3)
        judged = judged._replace(features=comparison.features(open_ones, shortlist, right))
    return judged


def chances_of(judged: Judged, weights: Mapping[str, float]) -> Scores:
    """A line is one product or none, and a product is seldom two lines.

    Each line and each product tell each other, in turns, how strong their other claims are.
    """
    products = judged.products
    scores = (
        sum(weights[name] * values for name, values in judged.features.items()) + weights["any"]
    )
    odds, alone = np.exp(np.clip(scores, -40, 40), dtype=np.float64), weights["one_each"]
    free = left = np.where(np.isin(products, judged.taken), weights["taken"], 1)
    for _turn in range(12):
        claims = odds / (1 + (odds * left).sum(axis=1, keepdims=True) - odds * left)
        others = np.bincount(products.ravel(), claims.ravel())[products] - claims
        left = np.sqrt(left * free / (1 + others.clip(0)) ** alone)
    return np.asarray(odds * left / (1 + (odds * left).sum(axis=1, keepdims=True)))
