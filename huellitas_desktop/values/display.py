"""Numbers and dates as the user's locale shows them."""

import datetime
from decimal import Decimal
from typing import Any

import babel
import babel.dates
import babel.numbers
import pandas as pd

from huellitas_desktop.base.i18n import _, ngettext
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.locales import locale as locale
from huellitas_desktop.values.numbers import to_decimal


def number(value: float | Decimal) -> str:
    return babel.numbers.format_decimal(value, "#,##0.######", locale=locale())


def money(value: float | Decimal) -> str:
    return babel.numbers.format_decimal(value, "#,##0.00", locale=locale())


def units(count: float) -> str:
    text = ngettext("{count} unit", "{count} units", 1 if abs(count) == 1 else 2)
    return text.format(count=number(count))


def decimal_mark() -> str:
    return babel.numbers.get_decimal_symbol(locale())


def as_typed(plain: str) -> str:
    """A number in digits and a point, as the user would type it."""
    return plain.replace(".", decimal_mark())


def long_date(day: datetime.date) -> str:
    return babel.dates.format_date(day, "long", locale=locale())


def month(day: str) -> str:
    return babel.dates.format_date(datetime.date.fromisoformat(day), "MMM y", locale=locale())


def moment(when: datetime.datetime) -> str:
    local = when.astimezone()
    return f"{babel.dates.format_date(local, 'medium', locale=locale())} {local:%H:%M}"


def whole_money(value: float) -> str:
    """Without the cents, where they are of no account."""
    return money(value) if abs(value) < 1000 else number(round(value))


def compact(value: float) -> str:
    """As short as a column of a chart needs."""
    if abs(value) < 100_000:
        return whole_money(value) if value % 1 else number(value)
    digits = 0 if abs(value) < 1_000_000 else 1
    return babel.numbers.format_compact_decimal(value, locale=locale(), fraction_digits=digits)


def day_and_month(day: datetime.date) -> str:
    return babel.dates.format_skeleton(
        "MMMd", datetime.datetime(day.year, day.month, day.day), locale=locale()
    )


def weekday(number: int) -> str:
    """From 0, for Monday."""
    return str(babel.dates.get_day_names("wide", "stand-alone", locale())[number]).capitalize()


def shown(value: Any, field_type: FieldType, *, rough: bool = False) -> str:
    """A stored value. Months are named, so that no date can be misread."""
    if value is pd.NA or value == "":
        return ""
    if field_type is FieldType.YES_NO:
        return _("Yes") if value else _("No")
    if rough and field_type is FieldType.QUANTITY:
        exact = to_decimal(value, field_type)
        return number(round(exact, max(0, 2 - exact.adjusted())))
    if field_type.is_number:
        return (money if field_type is FieldType.MONEY else number)(to_decimal(value, field_type))
    if field_type is FieldType.DATE:
        return babel.dates.format_date(
            datetime.date.fromisoformat(value), "medium", locale=locale()
        )
    return str(value)


def shown_from_export(text: str, field_type: FieldType) -> str:
    if text and field_type.is_number:
        return shown(int(Decimal(text).scaleb(field_type.digits)), field_type)
    return shown(text == "true" if text and field_type is FieldType.YES_NO else text, field_type)


def percent_change(ratio: Decimal) -> str:
    if not round(ratio, 3):
        return percent(Decimal())
    return babel.numbers.format_percent(ratio, "+#,##0.#%;−#,##0.#%", locale=locale())


def percent(share: Decimal) -> str:
    """Nearly all is never rounded up to all."""
    share = min(share, Decimal("0.999")) if share < 1 else share
    return babel.numbers.format_percent(share, "#,##0.#%", locale=locale())
