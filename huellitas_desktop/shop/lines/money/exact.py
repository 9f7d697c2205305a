"""Quantity × price with every decimal that the file gives, so that a total is rounded once."""

from decimal import Decimal
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.parse.amounts import Unrounded
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.field_type import MONEY_DIGITS, UNIT, FieldType
from huellitas_desktop.values.numbers import WHOLE_DIGITS, multiply

Fine = npt.NDArray[Any]
"""Python's integers, which cannot overflow."""

CENT = 10**10
_TOO_LARGE = 10 ** (WHOLE_DIGITS[FieldType.MONEY] + MONEY_DIGITS)


def fine(batch: Batch, name: str) -> Fine:
    """An amount as it is written, in parts of which `CENT` make a cent. Empty is 0."""
    cents = batch[name].to_numpy(np.int64, na_value=0)
    values, unrounded = cents.astype(object) * CENT, batch.fact(Unrounded)
    if unrounded and name in unrounded.amounts:
        rows = np.flatnonzero(col.filled(unrounded.amounts[name]))
        texts = unrounded.amounts[name].iloc[rows].tolist()
        sizes = np.array(
            [int(Decimal(text).scaleb(MONEY_DIGITS) * CENT) for text in texts], dtype=object
        )
        exact = sizes * np.where(cents[rows] < 0, -1, 1)
        still = (np.abs(exact - values[rows]) <= CENT).astype(bool)  # no rule has changed it since
        values[rows[still]] = exact[still]
    return np.asarray(values)


def quantities(batch: Batch) -> Fine:
    return batch["quantity"].to_numpy(np.int64, na_value=0).astype(object)


def in_cents(values: Fine, parts: int, known: Mask, index: "pd.Index[Any]") -> Column:
    """Rounded half up, from values of which so many `parts` make a cent."""
    sizes = (np.abs(values) * 2 + parts) // (2 * parts)
    known = known & (sizes < _TOO_LARGE).astype(bool)
    cents = np.where(known, sizes, 0).astype(np.int64) * np.where((values < 0).astype(bool), -1, 1)
    return pd.Series(pd.arrays.IntegerArray(cents, ~known), index)


def gross(batch: Batch) -> Column:
    """Before any discount."""
    unrounded = batch.fact(Unrounded)
    if not unrounded or "price" not in unrounded.amounts:
        return multiply(batch["quantity"], batch["price"])
    known = col.filled(batch["quantity"]) & col.filled(batch["price"])
    return in_cents(
        quantities(batch) * fine(batch, "price"), UNIT * CENT, known, batch.values.index
    )
