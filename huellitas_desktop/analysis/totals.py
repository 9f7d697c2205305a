"""How many units a set of rows holds, and what they are worth."""

from dataclasses import dataclass
from decimal import Decimal

import pandas as pd

from huellitas_desktop.core.columns import Column
from huellitas_desktop.core.kind import FieldType, Kind
from huellitas_desktop.core.numbers import multiply, to_decimal


@dataclass(frozen=True)
class Totals:
    units: Decimal
    value: dict[str, Decimal]
    """By currency: the lines' totals or, for products, their stock at its price."""


def totals(kind: Kind, rows: pd.DataFrame) -> Totals:
    if not kind.units:
        return Totals(Decimal(0), {})
    amounts = rows["total"] if "total" in rows else multiply(rows[kind.units], rows["price"])
    by_currency = amounts.dropna().groupby(rows["currency"])
    return Totals(
        _sum(rows[kind.units], FieldType.QUANTITY),
        {str(currency): _sum(part, FieldType.MONEY) for currency, part in by_currency},
    )


def _sum(values: Column, field_type: FieldType) -> Decimal:
    return to_decimal(
        sum(values.dropna().tolist()), field_type
    )  # Python's integers cannot overflow
