import datetime

import pytest

from huellitas_desktop.values.columns import texts
from huellitas_desktop.values.dates import read_dates
from huellitas_desktop.values.typed_dates import typed_day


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


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [
        ("es", "3/4/25", "2025-04-03"),
        ("en", "3/4/25", "2025-03-04"),
        ("en", "30/12/2026", "2026-12-30"),
        ("es", "30 dic 2026", "2026-12-30"),
        ("es", "30/12", "2027-12-30"),
        ("es", "2026-02-01", "2026-02-01"),
        ("es", "31/2/2026", "None"),
    ],
)
def test_a_typed_day_follows_the_locale(speak, language, text, day):
    speak(HUELLITAS_LANG=language)
    assert str(typed_day(text, datetime.date(2027, 1, 1))) == day
