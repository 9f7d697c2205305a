"""A coded column gives whatever the same text, spelt out, gives."""

import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from huellitas_desktop.values import coded
from huellitas_desktop.values import columns as col

CELL = st.sampled_from(["", "a", "A", " a", "ab", "a b", "ñ", "b\x1f", "\x01", "10", "9"])
ROWS = st.lists(st.tuples(CELL, CELL, st.booleans()), min_size=2, max_size=30)


def assigned(one, other, where):
    copy = one.copy()
    copy[where] = other[where]
    copy.iloc[0] = "set"
    return copy, one


def masked_in_place(one, other, where):
    copy = one.copy()
    copy.mask(where, other, inplace=True)
    return copy, one


def keys(one, other):
    return col.joined([col.joined([one, other], "\x1f"), one], "\x1f")


WORK = {
    "rows": lambda a, b, w: (
        a[w],
        a.iloc[1:],
        a.iloc[::-1],
        a.iloc[[-1, 0]],
        a.iloc[[]],
        a.iloc[-1],
    ),
    "reindex": lambda a, b, w: (a.reindex([1, 99]), a.shift(), a.shift(fill_value="")),
    "compare": lambda a, b, w: (a == b, a != b, a < b, a == "a", a > "a", a == a.astype(object)),
    "where": lambda a, b, w: (a.where(w, b), a.mask(w, "x"), a.mask(w), a.mask(w, b.shift())),
    "assign": assigned,
    "in place": masked_in_place,
    "pandas": lambda a, b, w: (a.isin(["a"]), a.duplicated(), a.str.upper(), a + b, a.isna()),
    "together": lambda a, b, w: (
        pd.concat([a, b]),
        a.groupby(b).first(),
        a.sort_values(kind="stable"),
    ),
    "pickle": lambda a, b, w: pickle.loads(pickle.dumps((a, keys(a, b)))),
    "distinct": lambda a, b, w: (*col.distinct(a), *col.distinct(a.iloc[1:]), *col.distinct(a[w])),
    "changed": lambda a, b, w: (
        *col.distinct(col.map_distinct(a, str.lower)),
        *col.distinct(col.map_distinct(a, str.upper, w)),
        *col.distinct(col.replaced(a, "a", "")),
        col.tidied(a),
    ),
    "tests": lambda a, b, w: (
        col.filled(a),
        col.matches(a, "^a"),
        col.among(a, b[w]),
        col.differs(a, b),
    ),
    "groups": lambda a, b, w: (col.group_numbers([a, b]), col.group_numbers([keys(a, b)])),
    "order": lambda a, b, w: (
        col.sorted_order(keys(a, b)),
        col.sorted_order(col.joined([a, b], "b")),
        np.argsort(col.ranks(a.iloc[1:]), kind="stable"),
    ),
    "joined": lambda a, b, w: (
        *col.distinct(col.joined([a, b], "")),
        col.filled(col.joined([a, b], "")),
        col.byte_lengths(keys(a, b)),
        col.emptied(keys(a, b), w),
        keys(a, b)[w],
    ),
    "patched": lambda a, b, w: (col.patched(a, [np.array([1]), np.array([0])], [b[:1], b[1:2]]),),
}


def results(work, rows, many):
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(coded, "MANY", many)
        one, other, where = zip(*rows, strict=True)
        columns = [col.shrunk(col.texts(cells)) for cells in (one, other)]
        assert isinstance(columns[0].array, coded.CompactText) == (many == 1)
        found = work(*columns, np.array(where))
        return [repr(x if isinstance(x, str) else x.tolist()) for x in found]


@pytest.mark.parametrize("name", WORK)
@given(rows=ROWS)
def test_coded_text_behaves_as_plain_text(name, rows):
    assert results(WORK[name], rows, 1) == results(WORK[name], rows, 10_000)


def test_a_long_column_keeps_a_byte_for_each_row():
    stores = col.shrunk(col.texts(["Centro", "Norte"] * 50_000))
    codes, values = coded.form_of(col.tidied(stores).iloc[1:].array).loose()
    assert (codes.nbytes, values.to_pylist()) == (99_999, ["Centro", "Norte"])


@pytest.mark.parametrize("count", [127, 128, 129, 32_768, 32_769])
def test_codes_are_wide_enough(count):
    cells = [str(number) for number in range(count)] * (1 + coded.MANY // count)
    column = col.shrunk(col.texts(cells))
    assert column.mask(column == "0", "new").tolist() == [c if c != "0" else "new" for c in cells]
    assert col.distinct(column.iloc[1:])[1].tolist()[: count - 1] == cells[1:count]


@pytest.mark.parametrize("base", [5, 1 << 16, 1 << 30])
def test_groups_are_numbered_as_they_appear_however_many_they_are(base):
    digits = np.random.default_rng(1).integers(0, min(base, 40), (3, 50_000)) * (base // 40 or 1)
    expected = pd.factorize(pd.MultiIndex.from_arrays(digits))[0]
    found = coded.grouped((digit, base) for digit in digits)
    assert found.tolist() == expected.tolist()
    assert coded.first_of_each(found).tolist() == np.unique(expected, return_index=True)[1].tolist()


def test_a_null_is_never_hidden_in_a_coded_column():
    column = col.texts(pa.array(["a", None] * coded.MANY, pa.large_string()))
    assert col.shrunk(column).isna().sum() == coded.MANY
