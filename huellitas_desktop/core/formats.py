"""Numbers and dates as the user's locale shows them."""

import datetime
from decimal import Decimal
from functools import cache
from typing import Any

import babel
import babel.dates
import babel.numbers
import pandas as pd

from huellitas_desktop.core.i18n import _, chosen_language
from huellitas_desktop.core.kind import FieldType
from huellitas_desktop.core.numbers import to_decimal

_USUAL_REGION = {"en": "en_US", "es": "es_AR"}


@cache
def locale() -> babel.Locale:
    """The system's, unless another language was asked for."""
    system, language = babel.default_locale("LC_NUMERIC") or "", chosen_language()
    if language and not system.startswith(language):
        system = _USUAL_REGION.get(language, language)
    try:
        return babel.Locale.parse(system.removesuffix("_POSIX"))
    except (ValueError, babel.UnknownLocaleError):
        return babel.Locale("en", "US")


def number(value: float | Decimal) -> str:
    return babel.numbers.format_decimal(value, "#,##0.######", locale=locale())


def money(value: float | Decimal) -> str:
    return babel.numbers.format_decimal(value, "#,##0.00", locale=locale())


def decimal_mark() -> str:
    return babel.numbers.get_decimal_symbol(locale())


def long_date(day: datetime.date) -> str:
    return babel.dates.format_date(day, "long", locale=locale())


def month(day: str) -> str:
    return babel.dates.format_date(datetime.date.fromisoformat(day), "MMM y", locale=locale())


def moment(when: datetime.datetime) -> str:
    local = when.astimezone()
    return f"{babel.dates.format_date(local, 'medium', locale=locale())} {local:%H:%M}"


def shown(value: Any, field_type: FieldType) -> str:
    """A stored value. Months are named, so that no date can be misread."""
    if value is pd.NA or value == "":
        return ""
    if field_type is FieldType.YES_NO:
        return _("Yes") if value else _("No")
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
    return babel.numbers.format_percent(ratio, "+#,##0.#%;−#,##0.#%", locale=locale())
