"""Whole-column operations.

Text and dates (ISO) are `str` columns in which empty is `""`. Money, quantities and yes/no values
are `Int64` columns in which empty is NA.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.core.text import tidy

if TYPE_CHECKING:
    Column: TypeAlias = pd.Series[Any]
else:
    Column = pd.Series
Mask: TypeAlias = npt.NDArray[np.bool_]
Integers: TypeAlias = npt.NDArray[np.int64]

# Anything that `tidy` might change; most cells have none of it and never reach Python.
_UNTIDY = r"^\s|\s$|[^\x20-\x7e\x{a1}-\x{ac}\x{ae}-\x{17f}]"


def texts(values: Iterable[str] | pa.Array | pa.ChunkedArray, index: Any = None) -> Column:
    if not isinstance(values, pa.Array | pa.ChunkedArray):
        values = pa.array(list(values), pa.large_string())
    return pd.Series(pd.array(values, dtype="str"), index=index)


def repeated(value: str, index: Any) -> Column:
    return texts(pa.repeat(pa.scalar(value, pa.large_string()), len(index)), index)


def arrow(column: Column) -> pa.Array:
    values = pa.array(column.array)
    return values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values


def integers(values: pa.Array | pa.ChunkedArray, index: Any = None) -> Column:
    values = values.cast(pa.int64())
    return pd.Series(pd.Int64Dtype().__from_arrow__(values), index=index)  # type: ignore[attr-defined]


def no_integers(index: Any) -> Column:
    return integers(pa.nulls(len(index), pa.int64()), index)


def mask(condition: Column) -> Mask:
    """A comparison's result, with NA counted as false."""
    return condition.to_numpy(dtype=bool, na_value=False)


def is_text(column: Column) -> bool:
    return isinstance(column.dtype, pd.StringDtype)


def filled(column: Column) -> Mask:
    return mask(column != "" if is_text(column) else column.notna())


def emptied(column: Column, where: Mask) -> Column:
    return column.mask(where, "" if is_text(column) else None) if where.any() else column


def first_filled(first: Column, *others: Column) -> Column:
    for other in others:
        present = filled(first)
        if not present.all():
            first = first.where(present, other) if present.any() else other
    return first


def differs(old: Column, new: Column) -> Mask:
    return mask(old != new) | (filled(old) ^ filled(new))


def among(column: Column, values: Column) -> Mask:
    found: Mask = pc.is_in(arrow(column), value_set=arrow(values)).to_numpy(zero_copy_only=False)
    return found


def matches(column: Column, pattern: str) -> Mask:
    """Where the RE2 pattern is found."""
    found: Mask = pc.match_substring_regex(arrow(column), pattern).to_numpy(zero_copy_only=False)
    return found


def replaced(column: Column, pattern: str, replacement: str) -> Column:
    return texts(pc.replace_substring_regex(arrow(column), pattern, replacement), column.index)


def joined(columns: Sequence[Column], separator: str) -> Column:
    glue = pa.scalar(separator, pa.large_string())
    return texts(pc.binary_join_element_wise(*map(arrow, columns), glue), columns[0].index)


def joined_filled(columns: Sequence[Column], separator: str) -> Column:
    """With no separator for an empty part."""
    text = columns[0]
    for part in columns[1:]:
        text = joined([text, part], separator).where(
            filled(text) & filled(part), first_filled(text, part)
        )
    return text


def distinct(column: Column) -> tuple[Integers, Column]:
    """Each value once, and for each row the position of its value among them."""
    encoded = pc.dictionary_encode(arrow(column))
    return encoded.indices.to_numpy().astype(np.int64), texts(encoded.dictionary)


def spread(values: Column, positions: Integers, index: Any) -> Column:
    """Undoes `distinct`."""
    return values.take(positions).set_axis(index)


def map_distinct(column: Column, change: Callable[[str], str], where: Mask | None = None) -> Column:
    """Applies a Python function once for each different value."""
    if where is None:
        positions, values = distinct(column)
        return spread(texts(map(change, values.tolist())), positions, column.index)
    if not where.any():
        return column
    changed = arrow(map_distinct(column[where], change))
    return texts(pc.replace_with_mask(arrow(column), pa.array(where), changed), column.index)


def tidied(column: Column) -> Column:
    untidy = matches(column, _UNTIDY)
    if untidy.any():  # padded exports have spaces on every cell: take those off in bulk first
        column = texts(pc.utf8_trim(arrow(column), " "), column.index)
        untidy = matches(column, _UNTIDY)
    return map_distinct(column, tidy, untidy)


def group_numbers(columns: Sequence[Column]) -> Integers:
    """One number for each different combination of values, in order of appearance."""
    groups = np.zeros(len(columns[0]), dtype=np.int64)
    for column in columns:
        codes, values = column.factorize(use_na_sentinel=False)
        if len(values) > 1:
            groups = pd.factorize(groups * len(values) + codes)[0].astype(np.int64)
    return groups


def aligned(rows: pd.DataFrame, keys: Column, wanted: Column) -> pd.DataFrame:
    """For each wanted key, the first of `rows` that has it, or an empty row."""
    positions = pc.index_in(arrow(wanted), value_set=arrow(keys))
    blank = repeated("", wanted.index)
    found = {}
    for name, column in rows.items():
        if not is_text(column):
            found[name] = integers(arrow(column).take(positions), wanted.index)
        elif len(rows):
            found[name] = texts(arrow(column).take(positions).fill_null(""), wanted.index)
        else:
            found[name] = blank
    return pd.DataFrame(found, index=wanted.index, copy=False)
