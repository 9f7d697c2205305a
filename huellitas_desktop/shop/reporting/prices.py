"""How prices are spread: the figures behind the histogram and the box plot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pandas as pd

from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Integers
from huellitas_desktop.values.field_type import MONEY_DIGITS

Floats = npt.NDArray[np.float64]
FEWEST_CHARTED = 5
_MOST_MARKED = 300


@dataclass(frozen=True, eq=False)
class Spread:
    """One currency's amounts. On a log scale, edges and whiskers are spaced by ratio."""

    field: str
    currency: str
    count: int
    logarithmic: bool
    edges: Floats
    heights: Integers
    quartiles: tuple[float, float, float]
    whiskers: tuple[float, float]
    lowest: float
    highest: float
    outliers: Floats
    outlier_rows: Integers
    """The index labels of their rows."""


def spreads(
    rows: pd.DataFrame,
    field: str = "price",
    currency: str = "currency",
    doubtful: Sequence[int] = (),
) -> list[Spread]:
    """One for each currency, the commonest first.

    `doubtful` are the index labels of the prices to check.
    """
    if field not in rows:
        return []
    by_currency = rows[field].dropna().groupby(rows[currency])
    found = [_spread(field, str(code), amounts, doubtful) for code, amounts in by_currency]
    return sorted(found, key=lambda spread: -spread.count)


def is_skewed(amounts: Floats) -> bool:
    """Whether, on an even scale, a few dear items would squeeze the rest into one bar."""
    return bool(amounts.min() > 0 and amounts.max() > 15 * np.median(amounts))


def _spread(field: str, currency: str, cents: col.Column, doubtful: Sequence[int]) -> Spread:
    amounts = cents.to_numpy(dtype=np.float64) / 10**MONEY_DIGITS
    low, median, high = np.percentile(amounts, [25, 50, 75]).tolist()
    logarithmic = is_skewed(amounts)
    scaled = np.log10(amounts) if logarithmic else amounts
    margin = max(abs(median) / 2, 1) if amounts.min() == amounts.max() else 0
    bins = int(np.clip(np.sqrt(len(amounts)) * 1.5, 5, 40))
    heights, edges = np.histogram(scaled, bins, (scaled.min() - margin, scaled.max() + margin))
    is_doubtful = cents.index.isin(doubtful)
    inside = amounts if is_doubtful.all() else amounts[~is_doubtful]
    outside = np.flatnonzero(is_doubtful)[:_MOST_MARKED]
    return Spread(
        field=field,
        currency=currency,
        count=len(amounts),
        logarithmic=logarithmic,
        edges=10**edges if logarithmic else edges,
        heights=heights,
        quartiles=(low, median, high),
        whiskers=(float(inside.min()), float(inside.max())),
        lowest=float(amounts.min()),
        highest=float(amounts.max()),
        outliers=amounts[outside],
        outlier_rows=cents.index.to_numpy()[outside],
    )
