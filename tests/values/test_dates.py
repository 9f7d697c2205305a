import pytest

from huellitas_desktop.values.columns import texts
from huellitas_desktop.values.dates import read_dates


def readings(text):
    return {values.iloc[0] for values in read_dates(texts([text])).values.values()} - {""}


@pytest.mark.parametrize(
    "text",
    ["2025-03-18", "2025/3/18", "20250318", "18/03/2025", "3/18/25", "18.03.2025", "18-3-25",
     "18 de marzo de 2025", "martes, 18 de Marzo del 2025", "mar 18 mar 2025", "18-mar-25",
     "March 18th, 2025", "Tue, 18 Mar 2025 23:59:00 GMT", "2025-03-18T23:30:00-03:00",
     "2025-03-18T00:10:00.123Z", "2025-03-18 23:30:00 +0900", "18/03/2025 11:30 p. m.",
     "18/3/2025, 9:05 hs", "18MAR2025"],
)  # fmt: skip
def test_the_day_as_written(text):
    assert readings(text) == {"2025-03-18"}


def test_both_orders_are_offered():
    assert readings("03/04/2025") == {"2025-04-03", "2025-03-04"}
    assert read_dates(texts(["03/04/2025", "04/04/2025"])).ambiguous.tolist() == [True, False]


@pytest.mark.parametrize(
    "text", ["31/02/2025", "13/13/2025", "marzo 2025", "18/03", "ayer", "18/03/205", "45734"]
)
def test_what_is_not_a_date(text):
    assert readings(text) == set()
    assert not read_dates(texts([text])).empty[0]


def test_words_for_no_date():
    assert read_dates(texts(["0", "-", "s/d", "0000-00-00", "/  /", "30-12-1899"])).empty.all()
