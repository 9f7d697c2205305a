"""Torque in the unit that a reader prefers. It is stored in ounce-force inches."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import pandas as pd

from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.numbers import scaled

_KILOGRAM_CENTIMETRES = Fraction("0.028349523125") * Fraction("2.54")


class Unit(NamedTuple):
    sign: str
    ending: str
    per_ounce_inch: Fraction


STORED = "oz-in"
UNITS = {
    STORED: Unit("oz·in", "_ozin", Fraction(1)),
    "kg-cm": Unit("kg·cm", "_kgcm", _KILOGRAM_CENTIMETRES),
    "n-m": Unit("N·m", "_nm", _KILOGRAM_CENTIMETRES * Fraction("9.80665") / 100),
}


def field_in(field: Field, unit: str) -> Field:
    old, new = UNITS[STORED], UNITS[unit]
    if not field.name.endswith(old.ending) or new is old:
        return field
    name, title = field.name.removesuffix(old.ending), _(field.title).replace(old.sign, new.sign)
    return replace(field, name=name + new.ending, title=title)


def rows_in(rows: pd.DataFrame, fields: Sequence[Field], unit: str) -> pd.DataFrame:
    """With a column for each of these `field_in` that unit."""
    changed = ((one, field_in(one, unit)) for one in fields)
    factor = UNITS[unit].per_ounce_inch
    return rows.assign(
        **{new.name: _converted(rows[old.name], factor) for old, new in changed if new is not old}
    )


def _converted(values: Column, factor: Fraction) -> Column:
    """To five figures, of the six that are stored: 56 kg·cm comes back as 56."""
    exact = scaled(values, factor)
    step = 10 ** (exact.abs().astype("str").str.len().fillna(0).astype(int) - 5).clip(lower=0)
    rounded: Column = (exact + step // 2) // step * step
    return rounded
