from decimal import ROUND_HALF_UP, Decimal

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from huellitas_desktop.values.columns import texts
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import multiply, read_numbers, written

MONEY, QUANTITY = FieldType.MONEY, FieldType.QUANTITY


def readings(text, field_type=MONEY):
    numbers = read_numbers(texts([text]), field_type)
    return {written(numbers.values(mark), field_type).iloc[0] for mark in ".,"} - {""}


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "12,50": "12.50", "1.234,56": "1234.56", "4,066.00": "4066.00", "0.125": "0.13",
        "1.234.567": "1234567.00", "1234.567": "1234.57", "1,23,456.50": "123456.50",
        "1\xa0250,5": "1250.50", "1'250.50": "1250.50", ".5": "0.50", "+7": "7.00",
        "(64.20)": "-64.20", "$(64.20)": "-64.20", "($ 64.20)": "-64.20", "64.20-": "-64.20",
        "-$64.20": "-64.20", "$-64.20": "-64.20", "−3": "-3.00", "$ 1500.-": "1500.00",
        "Rs.500": "500.00", "S/. 12.50": "12.50", "１２.５": "12.50", "1.2505e3": "1250.50",
        "1,25E+01": "12.50", "1.125E+00": "1.13", "-0.005": "-0.01", "99999999999.99": "99999999999.99",
    }.items(),
)  # fmt: skip
def test_a_value_that_settles_itself(text, value):
    assert readings(text) == {value}


@pytest.mark.parametrize(
    ("text", "both"), [("45.900", {"45.90", "45900.00"}), ("1,099", {"1.10", "1099.00"})]
)
def test_a_value_that_does_not(text, both):
    assert readings(text) == both
    assert read_numbers(texts([text]), MONEY).ambiguous[0]


@pytest.mark.parametrize(
    "text",
    ["doce", "1.400.00", "1,2,3", "12 34", "107 1/2", "1½", "10²", "5%", "3-4", "--5", "(-5)", "10+",
     "12 kg", "inf", "1e99", "7791234567890", "USD 5 EUR", "2x3", "1..5", "(5", "<5"],
)  # fmt: skip
def test_what_is_not_an_amount(text):
    assert readings(text) == set()
    assert not read_numbers(texts([text]), MONEY).empty[0]


def test_words_for_empty():
    assert read_numbers(texts(["", "-", "N/A", "NaN", "null", "s/d", "$ -"]), MONEY).empty.all()


def test_currencies_beside_the_amount():
    found = read_numbers(
        texts(["$5", "U$S 5", "5 €", "ars 5", "R$5", "$ 5 USD", "¥5"]), MONEY
    ).currency
    assert found.tolist() == ["", "USD", "EUR", "ARS", "BRL", "USD", "?"]


def test_a_quantity_has_no_currency():
    assert readings("$5", QUANTITY) == set()
    assert readings("0.000125", QUANTITY) == {"0.000125"}


@given(st.integers(-(10**12), 10**12), st.integers(-(10**13), 10**13))
def test_multiplying_is_exact(quantity, cents):
    exact = (Decimal(quantity) * cents).scaleb(-6).quantize(1, ROUND_HALF_UP)
    (total,) = multiply(*(pd.Series([value], dtype="Int64") for value in (quantity, cents)))
    assert total == exact if total is not pd.NA else abs(exact) >= 10**14 - 1


@given(st.integers(-(10**14) + 1, 10**14 - 1), st.sampled_from([MONEY, QUANTITY]))
def test_what_is_written_reads_back(value, field_type):
    text = written(pd.Series([value], dtype="Int64"), field_type)
    assert read_numbers(text, field_type).values(".").iloc[0] == value
