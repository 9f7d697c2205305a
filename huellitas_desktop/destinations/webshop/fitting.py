"""Makes a row's values fit the web shop's columns, and finds those that differ from its row."""

import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from huellitas_desktop.core import publication
from huellitas_desktop.core.publication import Entry
from huellitas_desktop.core.run import Change
from huellitas_desktop.destinations.webshop.layout import WHOLE, Column, Layout

ShopRow = Mapping[str, Any]
"""By our fields' names."""

_USELESS_IF_CUT = ("image", "phone")
_COUNTS = ("stock", "min_stock")


def cut(text: str, column: Column | None) -> str:
    return text[: column.length].rstrip() if column else text


def fill(
    entry: Entry, ours: Mapping[str, Any], theirs: ShopRow | None, layout: Layout, shorten: bool
) -> None:
    """An empty value of ours leaves theirs alone."""
    for name, value in ours.items():
        column = layout.column(entry.kind, name)
        if column is None or value in (None, ""):
            continue
        old = theirs[name] if theirs else None
        if isinstance(value, str):
            if old is not None and old.strip() == cut(value, column):
                continue
            value = _text(entry, name, value, column, shorten)
        elif isinstance(value, Decimal):
            value = _number(entry, name, value, column)
        if value is not None and _written(value, name) != _written(old, name):
            entry.values[name] = value
            entry.changes.append(
                Change(entry.key, name, _written(old, name), _written(value, name), entry.name)
            )


def _text(entry: Entry, name: str, text: str, column: Column, shorten: bool) -> str | None:
    if column.length is None or len(text) <= column.length:
        return text
    if name == "email":
        entry.flag(publication.DOES_NOT_FIT, name, text)
    elif not shorten:
        entry.flag(publication.TOO_LONG, name, text, length=len(text), most=column.length)
    elif name in _USELESS_IF_CUT:
        entry.flag(publication.LEFT_EMPTY, name, text)
    else:
        entry.flag(publication.SHORTENED, name, text, most=column.length)
        return cut(text, column)
    return None


def _number(entry: Entry, name: str, number: Decimal, column: Column) -> Decimal:
    if name in _COUNTS:
        whole = max(Decimal(math.floor(number)) if column.type in WHOLE else number, Decimal(0))
        if whole != number:
            entry.flag(publication.WHOLE_UNITS, name, number, whole=whole)
        number = whole
    if column.scale is not None and column.length is not None:
        limit = WHOLE.get(column.type) or 10 ** (column.length - column.scale)
        if number >= limit or number != round(number, column.scale):
            entry.flag(publication.DOES_NOT_FIT, name, number)
    return number


def _written(value: Any, name: str) -> str:
    """As an export would."""
    if value is None or isinstance(value, str):
        return value or ""
    if name == "active":
        return "true" if value else "false"
    number = Decimal(str(value))
    return f"{number:.2f}" if name == "price" else f"{number.normalize():f}"
