"""How many units some lines hold, and what they are worth."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pandas as pd

from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import to_decimal


@dataclass(frozen=True)
class Totals:
    units: Decimal
    value: dict[str, Decimal]
    """By currency."""


def totals(kind: Schema, rows: pd.DataFrame, where: Mask) -> Totals:
    if not kind.has_lines:
        return Totals(Decimal(0), {})
    rows = rows[[kind.units, "total", "currency"]][where]
    at, currencies = col.narrow_distinct(rows["currency"])
    parts = {currency: rows["total"][at == number] for number, currency in enumerate(currencies)}
    return Totals(
        _sum(rows[kind.units], FieldType.QUANTITY),
        {one: _sum(parts[one], FieldType.MONEY) for one in sorted(parts) if parts[one].count()},
    )


def _sum(values: Column, field_type: FieldType) -> Decimal:
    high, low = np.divmod(values.to_numpy(dtype=np.int64, na_value=0), 1 << 32)  # cannot overflow
    return to_decimal((int(high.sum()) << 32) + int(low.sum()), field_type)
