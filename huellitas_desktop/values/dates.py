"""Reads a column of dates under both orders of day and month at once."""

import datetime
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.numbers import EMPTY
from huellitas_desktop.values.text import fold


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


DAY_FIRST, MONTH_FIRST = DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST
YEARS = range(1900, 2101)

# Zero, and zero as spreadsheets and old databases show it in a date column.
_NO_DATE = r"^([0/. -]*|30.12.1899|12.30.1899|1899.12.30|0?0.0?1.1900|0?1.0?0.1900|00:00:00)$"
_TIME = (
    r"(?i)(T|,? +(a las |at |- )?)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.? ?m\.?|hs?\.?)?"
    r" ?(Z|[A-Z]{3,4})? ?([-+]\d\d?(:?\d\d)?)?$"
)


@dataclass(frozen=True)
class Dates:
    """A column's dates as ISO text, by the order assumed; `""` where that order cannot be."""

    values: dict[DateOrder, Column]
    empty: Mask

    def settles(self, order: DateOrder) -> Mask:
        other = MONTH_FIRST if order is DAY_FIRST else DAY_FIRST
        return col.filled(self.values[order]) & ~col.filled(self.values[other])

    @property
    def ambiguous(self) -> Mask:
        one, other = self.values.values()
        return col.filled(one) & col.filled(other) & col.differs(one, other)


def read_dates(text: Column) -> Dates:
    stamps, values = col.narrow_distinct(text)
    # Dropping the time is what keeps the day as written, and leaves few different values.
    days, values = col.narrow_distinct(col.replaced(values, _TIME, ""))
    positions = days[stamps]
    readings = [read_date(value) for value in values.tolist()]
    return Dates(
        values={
            order: col.spread(col.texts(both[at] for both in readings), positions, text.index)
            for at, order in enumerate((DAY_FIRST, MONTH_FIRST))
        },
        empty=(col.matches(values, EMPTY) | col.matches(values, _NO_DATE))[positions],
    )


def read_date(text: str) -> tuple[str, str]:
    """The date read day first, and read month first."""
    text = fold(text)
    if found := re.fullmatch(r"(\d{4})([-/. ])(\d\d?)\2(\d\d?)", text, re.ASCII):
        date = iso_date(found[1], found[3], found[4])
    elif found := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)", text, re.ASCII):
        date = iso_date(*found.groups())
    elif found := re.fullmatch(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)", text, re.ASCII):
        return iso_date(found[4], found[3], found[1]), iso_date(found[4], found[1], found[3])
    else:
        date = _with_month_name(text)
    return date, date


def _with_month_name(text: str) -> str:
    months, fillers = date_words()
    parts = re.findall(r"[0-9]+|[^\W0-9]+", text)
    if parts[:1] == ["mar"] and sum(part in months for part in parts) > 1:
        parts = parts[1:]  # martes, not marzo
    parts = [part for part in parts if part not in fillers]
    names = [part for part in parts if part in months]
    figures = [part for part in parts if part.isascii() and part.isdigit()]
    if len(parts) != 3 or len(names) != 1 or len(figures) != 2:
        return ""
    day, year = reversed(figures) if len(figures[0]) == 4 else figures
    return (
        iso_date(year, str(months[names[0]]), day) if len(year) in (2, 4) and len(day) < 3 else ""
    )


@cache
def date_words() -> tuple[dict[str, int], frozenset[str]]:
    words = vocabulary("values")
    months = {name: at for at, names in enumerate(words["months"], 1) for name in names}
    return months, frozenset(words["date_fillers"])


def iso_date(year: str, month: str, day: str) -> str:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900  # the POSIX pivot
    try:
        return datetime.date(number, int(month), int(day)).isoformat() if number in YEARS else ""
    except ValueError:
        return ""


def read_times(text: Column) -> Column:
    """The time of day, as HH:MM:SS, in a time or at the end of a date. Otherwise empty."""
    return col.map_distinct(
        col.replaced(text, r"(?s)^(?:.*?[T ,])??(\d\d?:\d\d.*)$|^.*$", r"\1"), _time
    )


def _time(text: str) -> str:
    if not (found := re.match(r"(?i)(\d\d?):(\d\d)(?::(\d\d))?[.,\d]* ?(?:([ap])\.? ?m)?", text)):
        return ""
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4] and hour <= 12:
        hour = hour % 12 + (12 if found[4] in "pP" else 0)
    return f"{hour:02}:{minute:02}:{second:02}" if hour < 24 and max(minute, second) < 60 else ""
