"""A piece of a column in its smallest form, and the pieces as one column again."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask


def narrowed(column: Column, *, repeats: bool) -> pa.Array:
    """Text that repeats is kept as its different values, and each row's place among them."""
    values = col.arrow(column)
    if not col.is_text(column):
        return _narrow(values)
    if not repeats:
        return values
    coded = pc.dictionary_encode(values)
    return pa.DictionaryArray.from_arrays(_narrow(coded.indices), coded.dictionary)


def _narrow(numbers: pa.Array) -> pa.Array:
    reach = max(abs(end.as_py() or 0) for end in pc.min_max(numbers).values())
    return numbers.cast(pa.from_numpy_dtype(np.min_scalar_type(-reach - 1)))


def joined(parts: Sequence[pa.Array]) -> Column:
    if pa.types.is_integer(parts[0].type):
        numbers = [(part.fill_null(0) if part.null_count else part).to_numpy() for part in parts]
        empty = np.concatenate([part.is_null().to_numpy(zero_copy_only=False) for part in parts])
        whole = pd.arrays.IntegerArray(np.concatenate(numbers, dtype=np.int64), empty)
        return pd.Series(whole, copy=False)
    if not pa.types.is_dictionary(parts[0].type):
        return col.texts(pa.concat_arrays(parts))
    coded = pc.dictionary_encode(_values(parts))
    places = _by_row(parts, _narrow(coded.indices).to_numpy())
    return col.spread(col.texts(coded.dictionary), places, pd.RangeIndex(len(places)))


def tested(parts: Sequence[pa.Array], test: Callable[[Column], Mask]) -> Mask:
    if not pa.types.is_dictionary(parts[0].type):
        return test(joined(parts))
    return _by_row(parts, test(col.texts(_values(parts))))


def _values(parts: Sequence[pa.Array]) -> pa.Array:
    return pa.concat_arrays([part.dictionary for part in parts])


def _by_row(parts: Sequence[pa.Array], by_value: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """From something for each of their `_values`."""
    own = np.split(by_value, np.cumsum([len(part.dictionary) for part in parts[:-1]], dtype=int))
    return np.concatenate(
        [
            np.repeat(some[:1], len(part))
            if (some == some[:1]).all()
            else some.take(part.indices.to_numpy())
            for some, part in zip(own, parts, strict=True)
        ]
    )
