"""What speaks for and against each line's being each of its likeliest products."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process
from scipy import sparse

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.shop.catalogue.proposals import likeness
from huellitas_desktop.shop.catalogue.proposals.likeness import Scores
from huellitas_desktop.shop.catalogue.proposals.terms import Cover, Side, Terms
from huellitas_desktop.shop.catalogue.proposals.wording import MEASURES, closed_up, wording
from huellitas_desktop.shop.catalogue.sizes import traits_of
from huellitas_desktop.values.columns import Integers
from huellitas_desktop.values.text import fold

SHORTLIST = 25
_MOST_OF_A_BRAND = 150
_CELLS = 4_000_000  # of likeness between lines and products, in memory at once
_USUALLY_KEPT, _AS_IF_SEEN = 0.75, 2
"""What is assumed of a word until pairs show how often the other side has it too."""


class Named(NamedTuple):
    name: str
    brand: str = ""
    price: float = 0
    """In any currency, as long as it is much the same for all of its side."""


class Comparison:
    def __init__(self, lines: Sequence[Named], products: Sequence[Named]) -> None:
        sides = lines, products
        read = [[wording(f"{one.name} {one.brand}") for one in side] for side in sides]
        known = {word for side in read for one in side for word in one.words}
        theirs, ours = ([closed_up(one.words, known) for one in side] for side in read)
        self.words = Terms(theirs, ours, likeness.of_words)
        codes = [[one.codes for one in side] for side in read]
        self._codes = Terms(codes[0], codes[1], likeness.of_codes)
        self._sizes = [np.array([one.sizes for one in side], np.float32) for side in read]
        self._texts = [
            np.array([" ".join(sorted(one)) for one in side], object) for side in (theirs, ours)
        ]
        self._prices = [
            np.log([one.price if one.price > 0 else np.nan for one in side]) for side in sides
        ]
        brands = {one: closed_up(wording(one).words, known) for one in {p.brand for p in products}}
        self._is_brand = np.zeros(self.words.ours.of.shape, dtype=bool)
        for at, (product, words) in enumerate(zip(products, ours, strict=True)):
            own = words[: self._is_brand.shape[1]]
            self._is_brand[at, : len(own)] = [word in brands[product.brand] for word in own]
        self._brands = pd.factorize(
            np.array([fold(one.brand or one.name.partition(" ")[0]) for one in products])
        )[0]
        self._traits = [_traits(side) for side in (self.words.theirs, self.words.ours)]

    def shortlist(self, lines: Integers, progress: Progress) -> Integers:
        """For each line, the products that share most with it."""
        theirs, ours = [], []
        for terms, weight in ((self.words, 1), (self._codes, 0.7)):
            theirs.append(terms.theirs.weighted()[lines] @ terms.alike.power(2) * weight)
            ours.append(terms.ours.weighted())
        left, right = sparse.hstack(theirs, "csr"), sparse.hstack(ours, "csr").T.tocsr()
        count, amounts = right.shape[1], [sizes[:, 0] for sizes in self._sizes]
        most, step = min(SHORTLIST, count), max(1, _CELLS // count)
        found = np.zeros((len(lines), most), np.int64)
        for start in range(0, len(lines), step):
            progress.check()
            part = slice(start, start + step)
            scores, own = (left[part] @ right).toarray(), amounts[0][lines[part], None]
            scores[(own == amounts[1]) & (own > 0)] *= 1.3
            found[part] = np.argpartition(-scores, most - 1, axis=1)[:, :most]
        return found

    def features(
        self, lines: Integers, products: Integers, right: tuple[Integers, Integers]
    ) -> dict[str, Scores]:
        """`right` has lines and products that are known to be one, to learn what is usual from."""
        found: dict[str, Scores] = {}
        covers = self.words.covers(lines, products)
        usual = self.words.covers(right[0], right[1][:, None])
        sides = ("their", self.words.theirs, 1), ("our", self.words.ours, 0)
        for (whose, side, axis), cover, seen in zip(sides, covers, usual, strict=True):
            rarity, lacking = side.rarity[cover.terms], 1 - cover.met
            is_used = self.words.alike.max(axis=axis).toarray().ravel()
            kept = _kept(seen, is_used)[cover.terms]
            missed = -np.log1p(-kept) * lacking**2 * (cover.terms > 0)
            found[f"{whose}_share"] = (rarity * cover.met).sum(2) / rarity.sum(2).clip(1e-6)
            found[f"{whose}_shared"] = np.sqrt((rarity * cover.met).sum(2))
            found[f"{whose}_missed"] = np.sqrt(missed.sum(2))
            found[f"{whose}_rare_missed"] = (missed * rarity).max(2)
            found[f"{whose}_all"] = (missed.max(2) < 0.3).astype(np.float32)
        found["both_missed"] = np.sqrt(found["their_rare_missed"] * found["our_rare_missed"])
        found["first_word"] = np.maximum(covers[0].met[:, :, 0], covers[1].met[:, :, 0])
        is_brand = self._is_brand[products]
        found["other_brand"] = is_brand.any(2) * (1 - (covers[1].met * is_brand).max(2))
        pairs = (
            np.repeat(self._texts[0][lines], products.shape[1]),
            self._texts[1][products].ravel(),
        )
        ratios = process.cpdist(*pairs, scorer=fuzz.ratio, dtype=np.float32)
        found["letters"] = ratios.reshape(products.shape) / 100
        ours, theirs = self._traits[1][products], self._traits[0][lines, None]
        found["other_trait"] = ((ours != theirs) & (ours > 0) & (theirs > 0)).any(2)
        found["same_trait"] = ((ours == theirs) & (ours > 0)).any(2)
        found["lone_trait"] = ((ours > 0) != (theirs > 0)).any(2)
        found |= self._by_codes(lines, products) | self._by_sizes(lines, products)
        return found | self._by_price(lines, products, right)

    def _by_codes(self, lines: Integers, products: Integers) -> dict[str, Scores]:
        forth, back = self._codes.covers(lines, products)
        best, rarity = forth.met.max(2), self._codes.ours.rarity[back.terms]
        both = forth.terms.any(2) & back.terms.any(2)
        is_used = self._codes.alike.max(axis=1).toarray().ravel()
        return {
            "code": (back.met * rarity).max(2),
            "same_code": ((back.met == 1) * rarity).max(2),
            "other_code": both * (1 - best),
            "code_elsewhere": is_used[forth.terms].max(2) - best,
        }

    def _by_sizes(self, lines: Integers, products: Integers) -> dict[str, Scores]:
        theirs, ours, found = self._sizes[0][lines, None], self._sizes[1][products], {}
        ratios = np.minimum(theirs, ours) / np.maximum(theirs, ours).clip(1e-9)
        for at, measure in enumerate(MEASURES):
            ratio, stated = ratios[..., at], (theirs[..., at] > 0) * 1 + (ours[..., at] > 0)
            found[f"same_{measure}"] = ratio > 0.995
            found[f"near_{measure}"] = (ratio > 0.86) & (ratio <= 0.995)
            found[f"other_{measure}"] = (stated == 2) & (ratio <= 0.86)
            found[f"lone_{measure}"] = (stated == 1) & (np.maximum(theirs, ours)[..., at] > 1)
        return found

    def _by_price(
        self, lines: Integers, products: Integers, right: tuple[Integers, Integers]
    ) -> dict[str, Scores]:
        """How much likelier the ratio of the prices is for right pairs than for the others."""
        seen = self._prices[0][right[0]] - self._prices[1][right[1]]
        ratios = self._prices[0][lines, None] - self._prices[1][products]
        usual, nothing = seen[~np.isnan(seen)], np.zeros(products.shape, np.float32)
        if len(usual) < 3:
            return dict.fromkeys(("price", "near_price", "brands_price"), nothing)
        middle = np.median(usual)
        spread = max(np.median(np.abs(usual - middle)) * 1.5, 0.03 + 0.3 / len(usual))
        general, wide = (_density(ratios - middle, one) for one in (spread, max(0.5, 2 * spread)))
        # A seller's margin goes by brand, and a brand's products often share one price.
        alike, count, brands = nothing.copy(), nothing.copy(), self._brands[products]
        for brand in np.intersect1d(self._brands[right[1]], brands).tolist():
            own = np.flatnonzero((self._brands[right[1]] == brand) & ~np.isnan(seen))[
                :_MOST_OF_A_BRAND
            ]
            where = np.nonzero(brands == brand)
            others = (right[0][own] != lines[where[0], None]) & (
                right[1][own] != products[where][:, None]
            )
            alike[where] = (_density(ratios[where][:, None] - seen[own], spread / 6) * others).sum(
                1
            )
            count[where] = others.sum(1)
        found = {
            "price": np.log(0.9 * general / wide + 0.1),
            "near_price": np.log(0.5 * general / wide + 0.5),
            "brands_price": np.log(
                (alike + 2 * general + wide / 2) / (count + 2) / (general + wide / 4)
            ).clip(-1.5),
        }
        return {name: np.nan_to_num(values) for name, values in found.items()}


def _density(differences: Scores, scale: float) -> Scores:
    """With long tails, since some prices are simply stale."""
    return np.asarray((1 + (differences / scale) ** 2 / 3) ** -2 / scale)


def _kept(seen: Cover, is_used: Scores) -> Scores:
    """For each word, how often the other side has it too. It cannot, if it never uses it."""
    terms, size = seen.terms.ravel(), len(is_used)
    met, count = np.bincount(terms, seen.met.ravel() > 0.4, size), np.bincount(terms, None, size)
    assumed = _USUALLY_KEPT * np.maximum(is_used, 0.5)
    return np.asarray((met + _AS_IF_SEEN * assumed) / (count + _AS_IF_SEEN), np.float32)


def _traits(side: Side) -> Integers:
    """For each name and each group, such as flavours, a bit for each one that it states."""
    groups, bits = traits_of(side.terms)
    found = np.zeros((len(side.terms), max(groups) + 1), np.int64)
    found[np.arange(len(side.terms)), groups] = bits
    return np.asarray(np.bitwise_or.reduce(found[side.of], axis=1))
