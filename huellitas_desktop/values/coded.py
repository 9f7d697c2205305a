"""Long text columns that hold each different value once, and a small number for each row.

A shop's files repeat themselves, so this takes an eighth of the memory, and work on the values is
done once for all the rows. To pandas such a column is ordinary text: whatever has no shortcut here
is given the text spelt out. That relies on `ArrowStringArray` keeping its text in `_pa_array`.
"""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Codes: TypeAlias = npt.NDArray[np.integer[Any]]
Rows: TypeAlias = slice | npt.NDArray[Any]

MANY = 10_000
"""Rows from which a column is worth coding."""
_SAMPLE = 100_000
_TEXT = pd.api.types.pandas_dtype("str")


class Compact(Protocol):
    """Text in some form that is smaller than its letters."""

    def __len__(self) -> int: ...

    def __getitem__(self, rows: Rows) -> "Compact": ...

    def spelt(self) -> pa.Array: ...

    def coded(self) -> "Coded": ...

    def lengths(self) -> Codes:
        """In bytes."""

    def filled(self) -> npt.NDArray[np.bool_]: ...


def narrowest(codes: Codes, count: int) -> Codes:
    """Signed, with room for any position among `count` values."""
    return codes.astype(np.min_scalar_type(-max(count, 1)), copy=False)


def _run_of_values(codes: Codes) -> slice | None:
    """The values that the codes use, if they bring them in one after another."""
    if not len(codes) or codes.min() < codes[0]:
        return None
    highest = np.maximum.accumulate(codes)
    return slice(int(codes[0]), int(highest[-1]) + 1) if (np.diff(highest) <= 1).all() else None


def _each_used(codes: Codes, values: pa.Array) -> tuple[Codes, pa.Array]:
    if (used := _run_of_values(codes)) is not None:
        return (codes - used.start if used.start else codes), values[used]
    encoded = pc.dictionary_encode(pa.array(codes))
    return encoded.indices.to_numpy(), values.take(encoded.dictionary)


class Coded:
    """Each row's position among some values."""

    def __init__(self, codes: Codes, values: pa.Array, *, are_distinct: bool = False) -> None:
        self._pair = narrowest(codes, len(values)), values
        self._are_distinct = are_distinct
        self._used: slice | None = None

    @classmethod
    def of(cls, text: pa.Array) -> "Coded":
        encoded = pc.dictionary_encode(text, null_encoding="encode")
        return cls(encoded.indices.to_numpy(), encoded.dictionary, are_distinct=True)

    @classmethod
    def constant(cls, value: str, rows: int) -> "Coded":
        values = pa.array([value][:rows], pa.large_string())
        return cls(np.zeros(rows, dtype=np.int8), values, are_distinct=True)

    @classmethod
    def end_to_end(cls, parts: Sequence["Coded"]) -> "Coded":
        pairs = [part.loose() for part in parts]
        encoded = pc.dictionary_encode(pa.concat_arrays([values for _codes, values in pairs]))
        places = narrowest(encoded.indices.to_numpy(), len(encoded.dictionary))
        own = np.split(places, np.cumsum([len(values) for _codes, values in pairs[:-1]]))
        codes = np.concatenate([at[codes] for at, (codes, _values) in zip(own, pairs, strict=True)])
        return cls(codes, encoded.dictionary, are_distinct=True)

    def __len__(self) -> int:
        return len(self._pair[0])

    def __getitem__(self, rows: Rows) -> "Coded":
        are_distinct, (codes, values) = self._are_distinct, self._pair
        return Coded(codes[rows], values, are_distinct=are_distinct)

    def loose(self) -> tuple[Codes, pa.Array]:
        """The values may repeat, or be of no row."""
        return self._pair

    def tight(self) -> tuple[Codes, pa.Array]:
        """Just the rows' values, each once, in order of appearance."""
        if self._used is None:
            are_distinct, (codes, values) = self._are_distinct, self._pair
            if not are_distinct:
                codes, values = _each_used(codes, values)
                encoded = pc.dictionary_encode(values, null_encoding="encode")
                if len(encoded.dictionary) < len(values):
                    codes, values = encoded.indices.to_numpy()[codes], encoded.dictionary
            if (used := _run_of_values(codes)) is None:
                codes, values = _each_used(codes, values)
                used = slice(0, len(values))
            self._pair, self._are_distinct = (narrowest(codes, len(values)), values), True
            self._used = used
        codes, values = self._pair
        # Only its header tells a table's column from the sheet's, so their codes are kept once.
        return (codes - self._used.start if self._used.start else codes), values[self._used]

    def nearly_tight(self) -> tuple[Codes, pa.Array]:
        """With no more values than rows, which is tight enough for work that cannot fail."""
        return self.tight() if len(self._pair[1]) > len(self) else self._pair

    def told_apart(self) -> tuple[Codes, pa.Array]:
        """Equal codes for equal values."""
        return self.nearly_tight() if self._are_distinct else self.tight()

    def replacing(self, where: Rows, others: "Coded") -> "Coded":
        """`others` has just the rows that are replaced."""
        (codes, values), (theirs, more) = self.loose(), others.tight()
        codes = codes.astype(np.int32)
        codes[where] = theirs.astype(np.int32) + len(values)
        return Coded(codes, pa.concat_arrays([values, more]))

    def ranks(self) -> Codes:
        """From 0."""
        codes, values = self.told_apart()
        return np.asarray(narrowest(pc.rank(values).to_numpy() - 1, len(values))[codes])

    def coded(self) -> "Coded":
        return self

    def spelt(self) -> pa.Array:
        codes, values = self.loose()
        return values.take(np.ascontiguousarray(codes))

    def lengths(self) -> Codes:
        codes, values = self.loose()
        if len(values) > len(codes):
            return np.asarray(pc.binary_length(self.spelt()))
        lengths = pc.binary_length(values).to_numpy()
        return np.asarray(narrowest(lengths, int(lengths.max(initial=0)) + 1)[codes])

    def filled(self) -> npt.NDArray[np.bool_]:
        codes, values = self.loose()
        filled: npt.NDArray[np.bool_] = np.asarray(pc.binary_length(values)) > 0
        if filled.all() or not filled.any():
            return np.full(len(codes), filled.all())
        return filled[codes]


class Joined:
    """Columns side by side with a separator between them, as keys are."""

    def __init__(self, parts: Sequence[Compact], separator: str) -> None:
        self.parts, self.separator = parts, separator

    def __len__(self) -> int:
        return len(self.parts[0])

    def __getitem__(self, rows: Rows) -> "Joined":
        return Joined([part[rows] for part in self.parts], self.separator)

    def spelt(self) -> pa.Array:
        glue = pa.scalar(self.separator, pa.large_string())
        return pc.binary_join_element_wise(*(part.spelt() for part in self.parts), glue)

    def coded(self) -> Coded:
        parts = [part.coded().told_apart() for part in self.parts]
        groups = grouped([(codes, len(values)) for codes, values in parts])
        return Coded(groups, self[first_of_each(groups)].spelt())

    def separable(self) -> list[Coded] | None:
        """Its parts, if rows compare and sort as their parts do.

        They do where the separator is one character, and below all those of the parts.
        """
        if len(self.separator) != 1:
            return None
        found, low = list[Coded](), rf"[\x00-\x{{{ord(self.separator):x}}}]"
        for part in self.parts:
            if isinstance(part, Joined) and part.separator == self.separator:
                if (inner := part.separable()) is None:
                    return None
                found += inner
                continue
            found.append(part.coded())
            if pc.any(pc.match_substring_regex(found[-1].nearly_tight()[1], low)).as_py():
                return None
        return found

    def lengths(self) -> Codes:
        glue = len(self.separator.encode()) * (len(self.parts) - 1)
        lengths = np.full(len(self), glue, dtype=np.int32)
        for part in self.parts:
            lengths += part.lengths()
        return lengths

    def filled(self) -> npt.NDArray[np.bool_]:
        is_glued = bool(self.separator) and len(self.parts) > 1
        return np.ones(len(self), dtype=bool) if is_glued else self.lengths() > 0


def _combined(digits: Iterable[tuple[Codes, int]]) -> Codes:
    """One number for each row, which sorts as its digits do. Each digit comes with its base."""
    numbers: Codes | None = None
    count = 1
    for digit, base in digits:
        if numbers is None:
            numbers = digit.astype(np.int32)
        elif base > 1:
            if count * base >= 1 << 62:
                found, numbers = np.unique(numbers, return_inverse=True)
                count = len(found)
            numbers = numbers.astype(np.int32 if count * base < 1 << 31 else np.int64, copy=False)
            numbers *= base
            numbers += digit
        count *= base
    assert numbers is not None
    return numbers


def grouped(digits: Iterable[tuple[Codes, int]]) -> Codes:
    """One number for each different combination of digits, in order of appearance."""
    numbers = _combined(digits)
    if len(pd.unique(numbers[:_SAMPLE])) <= _SAMPLE // 10:
        return np.asarray(pc.dictionary_encode(pa.array(numbers)).indices)
    # A hash table of so many would be several times larger than the column.
    order = np.argsort(numbers, kind="stable").astype(np.int32)
    numbers.sort()
    begins, is_first = np.ones(len(order), dtype=bool), np.zeros(len(order), dtype=bool)
    np.not_equal(numbers[1:], numbers[:-1], out=begins[1:])
    del numbers
    is_first[order[begins]] = True
    places = is_first.cumsum(dtype=np.int32)[order[begins]] - 1
    groups = np.empty(len(order), dtype=np.int32)
    groups[order] = places[begins.cumsum(dtype=np.int32) - 1]
    return groups


def first_of_each(groups: Codes) -> npt.NDArray[np.int64]:
    """Where each group first is, of groups that are numbered in order of appearance."""
    return np.searchsorted(
        np.maximum.accumulate(groups), np.arange(groups.max(initial=-1) + 1, dtype=groups.dtype)
    )


def sorted_order(parts: Sequence[Coded]) -> Codes:
    """Stable, by the first part and then the next."""
    digits = ((part.ranks(), len(part.told_apart()[1])) for part in parts)
    return np.argsort(_combined(digits), kind="stable").astype(np.int32)


def as_array(form: Compact) -> Any:
    """For a Series. A few rows are simply spelt out, and so are any with a null."""
    has_null = isinstance(form, Coded) and form.loose()[1].null_count
    return CompactText(form) if len(form) >= MANY and not has_null else _plain(form.spelt())


def form_of(array: Any) -> Compact | None:
    return array.form if isinstance(array, CompactText) else None


def _plain(text: pa.Array | pa.ChunkedArray) -> Any:
    return pd.array(text, dtype=_TEXT)


def _coded(value: Any, rows: int) -> Coded | None:
    """Of one text for all the rows, or of a column of text with no nulls."""
    if isinstance(value, str):
        return Coded.constant(value, rows)
    if isinstance(form := form_of(value), Coded):
        return form
    if getattr(value, "dtype", None) == _TEXT and len(value) == rows and not value.isna().any():
        return Coded(np.arange(rows), pa.chunked_array(value.__arrow_array__()).combine_chunks())
    return None


class CompactText(pd.arrays.ArrowStringArray):
    form: Compact | None
    """None once a cell has been set, after which the text is held spelt out."""

    def __init__(self, form: Compact) -> None:
        self.form, self._dtype, self._cache = form, _TEXT, dict[str, Any]()

    @property
    def _pa_array(self) -> pa.ChunkedArray:
        return self._spelt if self.form is None else pa.chunked_array([self.form.spelt()])

    @_pa_array.setter
    def _pa_array(self, text: pa.ChunkedArray) -> None:
        self.form, self._spelt = None, text

    def _as_plain(self) -> Any:
        return _plain(self._pa_array)

    def _from_pyarrow_array(self, text: pa.Array | pa.ChunkedArray) -> Any:
        return _plain(text)

    @classmethod
    def _from_sequence(cls, scalars: Any, **options: Any) -> Any:
        return pd.arrays.ArrowStringArray._from_sequence(scalars, **options)  # type: ignore[attr-defined]

    def __reduce__(self) -> Any:
        return (_plain, (self._spelt,)) if self.form is None else (CompactText, (self.form,))

    def __len__(self) -> int:
        return len(self._spelt if self.form is None else self.form)

    @property
    def _hasna(self) -> bool:
        return self.form is None and self._spelt.null_count > 0

    def isna(self) -> Any:
        return super().isna() if self.form is None else np.zeros(len(self), dtype=bool)

    def copy(self) -> Any:
        return self._as_plain() if self.form is None else CompactText(self.form)

    def view(self, dtype: Any = None) -> Any:
        return self.copy() if dtype is None else self._as_plain().view(dtype)

    def __getitem__(self, item: Any) -> Any:
        if self.form is not None:
            if pd.api.types.is_integer(item):
                return self.form[np.array([item])].spelt()[0].as_py()
            if isinstance(item, slice) and item.indices(len(self)) == (0, len(self), 1):
                return self.copy()
            if isinstance(item, slice) or (isinstance(item, np.ndarray) and item.ndim == 1):
                return as_array(self.form[pd.api.indexers.check_array_indexer(self, item)])
        return self._as_plain()[item]

    def take(self, indices: Any, allow_fill: bool = False, fill_value: Any = None) -> Any:
        rows = np.asarray(indices, dtype=np.intp)
        if self.form is None or (allow_fill and (rows < 0).any()):
            return self._as_plain().take(indices, allow_fill=allow_fill, fill_value=fill_value)
        return as_array(self.form[rows])

    def _validate_setitem_value(self, value: Any) -> Any:
        return _plain(pa.array([], pa.large_string()))._validate_setitem_value(value)

    def _where(self, mask: npt.NDArray[np.bool_], value: Any) -> Any:
        if mask.all():
            return self.copy()
        if not isinstance(self.form, Coded) or (other := _coded(value, len(self))) is None:
            return self._as_plain()._where(mask, value)
        return CompactText(self.form.replacing(~mask, other[~mask]))

    def _putmask(self, mask: npt.NDArray[np.bool_], value: Any) -> None:
        changed = self._where(~mask, value)
        if (form := form_of(changed)) is None:
            self._pa_array = changed.__arrow_array__()
        else:
            self.form = form

    def _cmp_method(self, other: Any, op: Any) -> Any:
        if isinstance(self.form, Coded):
            codes, values = self.form.loose()
            if isinstance(other, str):
                return op(_plain(values), other)[codes]
            form = form_of(other)
            if op in (operator.eq, operator.ne) and isinstance(form, Coded):
                theirs, more = form.loose()
                same = pc.dictionary_encode(pa.concat_arrays([values, more])).indices.to_numpy()
                return op(same[codes], same[len(values) :][theirs])
        return op(self._as_plain(), other)

    def isin(self, values: Any) -> Any:
        if not isinstance(self.form, Coded):
            return self._as_plain().isin(values)
        codes, own = self.form.loose()
        return _plain(own).isin(values)[codes]
