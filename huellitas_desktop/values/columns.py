"""Whole-column operations.

Text and dates (ISO) are `str` columns in which empty is `""`. Money, quantities and yes/no values
are `Int64` columns in which empty is NA.
"""

import weakref
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.values.text import tidy

if TYPE_CHECKING:
    Column: TypeAlias = pd.Series[Any]
else:
    Column = pd.Series
Mask: TypeAlias = npt.NDArray[np.bool_]
Integers: TypeAlias = npt.NDArray[np.int64]

# Anything that `tidy` might change; most cells have none of it and never reach Python.
_UNTIDY = r"^\s|\s$|[^\x20-\x7e\x{a1}-\x{ac}\x{ae}-\x{17f}]"


_MANY = 10_000
_ENCODED: dict[int, pa.DictionaryArray] = {}
_SORTED: dict[int, pa.Array] = {}


def texts(values: Iterable[str] | pa.Array | pa.ChunkedArray, index: Any = None) -> Column:
    if not isinstance(values, pa.Array | pa.ChunkedArray):
        values = pa.array(list(values), pa.large_string())
    return pd.Series(pd.array(values, dtype="str"), index=index)


def repeated(value: str, index: Any) -> Column:
    return texts(pa.repeat(pa.scalar(value, pa.large_string()), len(index)), index)


def arrow(column: Column) -> pa.Array:
    values = pa.array(column.array)
    if not isinstance(values, pa.ChunkedArray):
        return values
    return values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()


def integers(values: pa.Array | pa.ChunkedArray, index: Any = None) -> Column:
    values = values.cast(pa.int64())
    return pd.Series(pd.Int64Dtype().__from_arrow__(values), index=index)  # type: ignore[attr-defined]


def no_integers(index: Any) -> Column:
    return integers(pa.nulls(len(index), pa.int64()), index)


def mask(condition: Column) -> Mask:
    """A comparison's result, with NA as false. A copy, since pandas' views are read-only."""
    return condition.to_numpy(dtype=bool, na_value=False, copy=True)


def is_text(column: Column) -> bool:
    return isinstance(column.dtype, pd.StringDtype)


def filled(column: Column) -> Mask:
    if not is_text(column):
        return ~np.asarray(column.array.isna())
    lengths: Integers = pc.binary_length(_held(column)).fill_null(0).to_numpy()
    return lengths > 0


def emptied(column: Column, where: Mask) -> Column:
    return column.mask(where, "" if is_text(column) else None) if where.any() else column


def first_filled(first: Column, *others: Column) -> Column:
    for other in others:
        present = filled(first)
        if not present.all():
            first = first.where(present, other) if present.any() else other
    return first


def differs(old: Column, new: Column) -> Mask:
    if not is_text(old):
        return mask(old != new) | (filled(old) ^ filled(new))
    return np.zeros(len(old), dtype=bool) if _held(old) is _held(new) else mask(old != new)


def among(column: Column, values: Column) -> Mask:
    if column.empty or values.empty:
        return np.zeros(len(column), dtype=bool)
    return _numpy(pc.is_in(arrow(column), value_set=arrow(values)))


def matches(column: Column, pattern: str) -> Mask:
    """Where the RE2 pattern is found."""
    if len(column) < _MANY:
        return _numpy(pc.match_substring_regex(arrow(column), pattern))
    encoded = _encoded(column)
    found = _numpy(pc.match_substring_regex(encoded.dictionary, pattern))
    return found[encoded.indices.to_numpy()] if found.any() else np.zeros(len(column), dtype=bool)


def replaced(column: Column, pattern: str, replacement: str) -> Column:
    if not matches(column, pattern).any():
        return column
    encoded = _encoded(column)
    values = pc.replace_substring_regex(encoded.dictionary, pattern, replacement)
    return texts(values.take(encoded.indices), column.index)


def joined(columns: Sequence[Column], separator: str) -> Column:
    glue = pa.scalar(separator, pa.large_string())
    return texts(pc.binary_join_element_wise(*map(arrow, columns), glue), columns[0].index)


def all_joined(column: Column) -> pa.Buffer:
    """The whole column as one text, in UTF-8."""
    whole = pa.LargeListArray.from_arrays([0, len(column)], arrow(column))
    return pc.binary_join(whole, pa.scalar("", pa.large_string()))[0].as_buffer()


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
    encoded = _encoded(column)
    return encoded.indices.to_numpy().astype(np.int64), texts(encoded.dictionary)


def _encoded(column: Column) -> pa.DictionaryArray:
    return _kept(_ENCODED, column, partial(pc.dictionary_encode, null_encoding="encode"))


def _kept(
    known: dict[int, pa.Array], column: Column, work: Callable[[pa.Array], pa.Array]
) -> pa.Array:
    """Kept for as long as the column's text is, which dozens of checks go through."""
    held = _held(column)
    if (result := known.get(id(held))) is None:
        result = work(arrow(column))
        if len(column) >= _MANY and is_text(column):
            known[id(held)] = result
            weakref.finalize(held, known.pop, id(held), None)
    return result


def _held(column: Column) -> pa.ChunkedArray:
    """The Arrow object that a text column shares with its views."""
    return column.array.__arrow_array__()  # type: ignore[attr-defined]


def _numpy(truths: pa.Array) -> Mask:
    found: Mask = truths.fill_null(False).to_numpy(zero_copy_only=False, writable=True)
    return found


def spread(values: Column, positions: Integers, index: Any) -> Column:
    """Undoes `distinct`."""
    return pd.Series(values.array.take(positions), index=index, copy=False)


def map_distinct(column: Column, change: Callable[[str], str], where: Mask | None = None) -> Column:
    """Applies a Python function once for each different value."""
    if where is None:
        encoded = _encoded(column)
        before = encoded.dictionary.to_pylist()
        if (after := list(map(change, before))) == before:
            return column
        return texts(pa.array(after, pa.large_string()).take(encoded.indices), column.index)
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
        codes, values = (
            distinct(column) if is_text(column) else column.factorize(use_na_sentinel=False)
        )
        if len(values) > 1:
            combined = groups * len(values) + codes
            groups = pd.factorize(combined)[0] if groups.any() else combined
    return groups


def sorted_order(column: Column) -> Integers:
    """Byte by byte, as the database orders keys."""
    order: Integers = _kept(_SORTED, column, pc.sort_indices).to_numpy().view(np.int64)
    return order


def ranks(column: Column) -> Integers:
    """Small numbers that sort as the values do. Empty numbers come last."""
    encoded = pc.dictionary_encode(arrow(column), null_encoding="encode")
    rank = pc.rank(encoded.dictionary).to_numpy()
    return np.asarray(rank.astype(np.min_scalar_type(len(rank)))[encoded.indices.to_numpy()])


def sorted_by(rows: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Stable, and fast where values repeat."""
    keys = [ranks(rows[name]) for name in reversed(names)]
    return rows.iloc[np.lexsort(keys)].reset_index(drop=True) if keys else rows


def each_once(positions: Integers) -> Integers:
    """In order. Far faster than `np.unique`, for numbers no larger than a count of rows."""
    return np.flatnonzero(np.bincount(positions))


def rows_where(rows: pd.DataFrame, where: Mask) -> pd.DataFrame:
    """With no copy, if they are all together."""
    first, count = int(where.argmax()) if len(where) else 0, int(where.sum())
    return rows.iloc[first : first + count] if where[first : first + count].all() else rows[where]


def aligned(rows: pd.DataFrame, keys: Column, wanted: Column) -> pd.DataFrame:
    """For each wanted key, the first of `rows` that has it, or an empty row."""
    positions = pc.index_in(arrow(wanted), value_set=arrow(keys))
    return taken([rows], positions, wanted.index)


def taken(parts: list[pd.DataFrame], positions: pa.Array, index: Any) -> pd.DataFrame:
    """Rows by their positions in the parts end to end. A null position gives an empty row.

    The parts are used up column by column, so that no row is in memory twice.
    """
    blank, none = repeated("", index), no_integers(index)
    chunks = {name: [part[name] for part in parts] for name in parts[0].columns}
    parts.clear()
    found = {}
    for name in list(chunks):
        column = pd.concat(chunks.pop(name), ignore_index=True)
        if not filled(column).any():
            found[name] = blank if is_text(column) else none
        elif is_text(column):
            found[name] = texts(arrow(column).take(positions).fill_null(""), index)
        else:
            found[name] = integers(arrow(column).take(positions), index)
    return pd.DataFrame(found, index=index, copy=False)
