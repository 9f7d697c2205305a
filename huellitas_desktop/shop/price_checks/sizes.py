"""A product's price beside those of its other sizes."""

import re
from functools import cache

import numpy as np
import pandas as pd

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.shop.catalogue.sizes import readings, units
from huellitas_desktop.tables.keys import SEPARATOR
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column

_LEAST_STEP, _MOST_STEP, _MOST_SIZES = 1.3, 100, 12
_USUAL_POWER, _MOST_POWER, _SLACK, _DISCOUNT = 0.8, 1.1, 2.5, 0.9
"""Twice the size costs about 2 ** 0.8 as much, and never much more than 2 ** 1.1."""


@cache
def _size() -> str:
    known = "|".join(sorted(map(re.escape, units()), key=len, reverse=True))
    return rf"(\d+(?:[.,/]\d+)?) ?({known})\b|\b({'|'.join(vocabulary('values')['size_words'])})\b"


def _measured(text: str) -> tuple[str, float]:
    if (found := re.fullmatch(_size(), text)) is None:
        return "", np.nan
    if found[3]:
        return "word", vocabulary("values")["size_words"][found[3]]
    (measure, factor), possible = units()[found[2]], readings(found[1])
    return (measure, possible[0] * factor) if len(possible) == 1 and possible[0] else ("", np.nan)


def sized(names: Column) -> pd.DataFrame:
    """Of folded names, the last size that each states, and the `family` that the rest makes."""
    marked = col.replaced(names, rf"^(.*[^\d.,/]|)({_size()})", rf"\1{SEPARATOR}\2{SEPARATOR}")
    has_one = col.matches(marked, SEPARATOR)
    text = col.emptied(
        col.replaced(marked, f"(?s)^.*{SEPARATOR}(.*){SEPARATOR}.*$", r"\1"), ~has_one
    )
    at, texts = col.distinct(text)
    measures, amounts = (
        zip(*map(_measured, texts.tolist()), strict=True) if len(texts) else ((), ())
    )
    rest = col.replaced(
        col.replaced(marked, f"{SEPARATOR}.*{SEPARATOR}", ""), r"[^\pL\pN]+|\bx\b", ""
    )
    family = col.joined([rest, col.spread(col.texts(measures), at, names.index)], " ")
    return pd.DataFrame({"family": family, "size": np.array(amounts, np.float64)[at], "text": text})


def pairs_of(products: pd.DataFrame) -> pd.DataFrame:
    """Each product `at` beside an `other` size: what that one `expects`, and if they are `odd`.

    `products` have a `family`, a `size` and a `price`, and are numbered from 0.
    """
    own = products[["family", "size", "price"]].dropna().reset_index(names="at")
    own["family"] = col.group_numbers([own["family"]])
    own = own[own.groupby("family")["size"].transform("size").between(2, _MOST_SIZES)]
    both = own.merge(own.rename(columns={"at": "other"}), on="family", suffixes=("", "_other"))
    step = both["size"] / both["size_other"]
    apart = step.between(_LEAST_STEP, _MOST_STEP) | (1 / step).between(_LEAST_STEP, _MOST_STEP)
    both, step = both[apart], step[apart]
    ratio = both["price"] / both["price_other"]
    larger, dearer = np.maximum(step, 1 / step), ratio.where(step > 1, 1 / ratio)
    return both.assign(
        expects=both["price_other"] * step**_USUAL_POWER,
        inverted=dearer < _DISCOUNT,
        odd=(dearer < _DISCOUNT) | (dearer > larger**_MOST_POWER * _SLACK),
    )
