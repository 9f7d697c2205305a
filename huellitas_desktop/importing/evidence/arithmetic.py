"""How columns of figures follow from one another."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, permutations, product

import numpy as np

from huellitas_desktop.importing.evidence.content import Floats, contents
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import display

_NEARLY_ALL = 0.9
_MOST_COLUMNS = 14
_MOST_PERCENT = 500


def agree(found: Floats, expected: Floats, rounding: float = 0.002) -> bool:
    """On nearly every row that has both. Zeros prove nothing."""
    both = ~np.isnan(found) & ~np.isnan(expected) & ((found != 0) | (expected != 0))
    close = np.abs(found - expected) <= np.maximum(0.011, rounding * np.abs(found))
    return bool(both.any() and close[both].mean() >= _NEARLY_ALL)


def ratios(one: Floats, other: Floats) -> Floats:
    both = (one > 0) & (other > 0)
    return np.asarray(one[both] / other[both])


def in_step(one: Floats, other: Floats, most: float = 4) -> bool:
    """Whether, row by row, they could be two prices of one thing."""
    found = ratios(one, other)
    return bool(len(found) and ((found < most) & (found > 1 / most)).mean() >= 0.8)


class Arithmetic:
    def __init__(self, table: Table) -> None:
        self._table = table
        found = ((at, one.values) for at, one in enumerate(contents(table)) if one.has_amounts)
        self.columns = dict(list(found)[:_MOST_COLUMNS])

    def ratio(self, column: int, base: int) -> float | None:
        """Where one is always the same multiple of the other, as far as rounding shows."""
        one, other = (contents(self._table)[at].values for at in (column, base))
        if len(set(other[(one > 0) & (other > 0)].tolist())) < 2:
            return None
        ratio = float(np.median(ratios(one, other)))
        return ratio if agree(np.where(one > 0, one, np.nan), other * ratio, 0.012) else None

    def factors(self, column: int) -> tuple[int, int] | None:
        """Two columns of which it is the product, neither of them all ones."""
        others = [
            at for at, values in self.columns.items() if at != column and np.nanmax(values) != 1
        ]
        values = contents(self._table)[column].values
        found = (
            pair
            for pair in combinations(others, 2)
            if agree(values, self.columns[pair[0]] * self.columns[pair[1]])
        )
        return next(found, None)

    def formula(self, column: int, base: int) -> str:
        """Such as `Venta = Precios − 10% + 50%`, or nothing."""
        if column not in self.columns or base not in self.columns:
            return ""
        steps = next(self._steps(column, base), "")
        return steps and f"{self._table.title(column)} = {self._table.title(base)} {steps}"

    def _steps(self, column: int, base: int) -> Iterator[str]:
        wanted, start = self.columns[column], self.columns[base]
        if len(found := ratios(wanted, start)) < 2 or (found == 1).mean() > 0.5:
            return
        others = [at for at in self.columns if at not in (column, base)]
        rates = [
            at
            for at in others
            if np.nanmin(self.columns[at]) >= 0 and np.nanmax(self.columns[at]) <= _MOST_PERCENT
        ][:5]
        for count in (1, 2):
            for used, signs in product(permutations(rates, count), product((-1, 1), repeat=count)):
                factors = [1 + sign * self._rate(at) for at, sign in zip(used, signs, strict=True)]
                if agree(wanted, start * np.prod(factors, axis=0)):
                    yield " ".join(map(self._percent, used, signs))
        if (ratio := self.ratio(column, base)) and abs(ratio - 1) > 0.001:
            yield f"{'+' if ratio > 1 else '−'} {display.number(_tenths(abs(ratio - 1) * 100))}%"
        for at in others:
            values, title = np.nan_to_num(self.columns[at]), self._table.title(at)
            for sign, result in (
                ("×", start * values),
                ("+", start + values),
                ("−", start - values),
            ):
                if agree(wanted, result):
                    yield f"{sign} {title}"

    def _rate(self, column: int) -> Floats:
        """A spreadsheet shows 0.1 as 10%."""
        values = np.nan_to_num(self.columns[column])
        return values if values.max() < 1 else values / 100

    def _percent(self, column: int, sign: int) -> str:
        rates = self._rate(column)
        shown = (
            display.number(_tenths(rates[0] * 100))
            if np.ptp(rates) == 0
            else self._table.title(column).rstrip(" %")
        )
        return f"{'+' if sign > 0 else '−'} {shown}%"


def _tenths(number: float) -> Decimal:
    return Decimal(f"{round(number, 1):g}")
