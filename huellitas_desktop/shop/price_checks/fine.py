"""The odd prices that a manager has said are fine.

A mark holds a price's ratio to its typical one, which a general rise leaves as it is.
"""

import hashlib
import math
from collections.abc import Sequence

import pandas as pd

from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.tables.keys import SEPARATOR
from huellitas_desktop.values import columns as col

_DRIFT = math.log(1.25)


def _hash(*parts: object) -> str:
    return hashlib.sha256(SEPARATOR.join(map(str, parts)).encode()).hexdigest()


def with_marks(figures: Figures, kind: str, rows: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Whether each is `fine`, and the `outlier` that marks it, or would.

    `by` are the columns that made the marks of version 0.1.0, which hold for one price only.
    """
    stored, levels = figures.fine_prices(kind), dict[str, list[str]]()
    for mark in stored:
        levels.setdefault(mark.partition(":")[0], []).append(mark)
    marks = []
    for one in rows.to_dict("records"):
        level = math.log(one["price"] / one["typical_price"])
        item = (
            _hash(one["product_id"])
            if kind == "products"
            else _hash(one.get("source"), one["item"])
        )
        own = (
            mark for mark in levels.get(item, ()) if _covers(float(mark.partition(":")[2]), level)
        )
        first = _hash(*(one[name] for name in by))
        marks.append(first if first in stored else next(own, f"{item}:{level:.4f}"))
    outlier = col.texts(marks, rows.index)
    return rows.assign(outlier=outlier, fine=outlier.isin(stored).astype("Int64"))


def _covers(marked: float, level: float) -> bool:
    """It may come nearer to the typical price, but not go much further off."""
    return marked * level >= 0 and abs(level) <= abs(marked) + _DRIFT
