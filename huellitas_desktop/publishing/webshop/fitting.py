"""Makes a row's values fit the web shop's columns, and decides which of them to write.

Ours and theirs are each compared with what was last published, so an edit made there stays.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from huellitas_desktop.publishing.webshop import problems
from huellitas_desktop.publishing.webshop.layout import WHOLE, Column, Layout
from huellitas_desktop.publishing.webshop.publication import Choices, Entry
from huellitas_desktop.tables.run import Change
from huellitas_desktop.values.text import fold

ShopRow = Mapping[str, Any]
"""By our fields' names."""

_USELESS_IF_CUT = ("image", "phone")
_COUNTS = ("stock", "min_stock")
_NEVER_COMPARED = ("stock", "active", "email")
_INEXACT = ("real", "double precision")


def cut(text: str, column: Column | None) -> str:
    return text[: column.length].rstrip() if column else text


@dataclass(frozen=True)
class Base:
    """What both sides are compared with."""

    values: Mapping[str, Any]
    is_sure: bool = True
    """Otherwise these were only our values when something was published, and may not have gone."""


def fill(
    entry: Entry,
    ours: Mapping[str, Any],
    theirs: ShopRow | None,
    base: Base | None,
    layout: Layout,
    choices: Choices,
) -> None:
    """An empty value of ours leaves theirs alone. With no `base`, any other replaces it."""
    if base and base.is_sure:
        entry.sent = {**base.values, **entry.sent}
    for name, value in ours.items():
        if value is None or value == "" or (column := layout.column(entry.kind, name)) is None:
            continue
        if isinstance(value, Decimal):
            value = _number(entry, name, value, column)
        old = theirs[name] if theirs else None
        mine, there = _as_it_fits(value, name, column), _written(old, name).strip()
        if name not in _NEVER_COMPARED:
            entry.sent[name] = mine
        if mine == there:
            continue
        if base and not _ours_stands(entry, name, mine, there, base, column, choices):
            continue
        if isinstance(value, str):
            if (value := _text(entry, name, value, column, choices.shorten)) is None:
                entry.sent[name] = there
                continue
        entry.values[name] = value
        if theirs and name not in _NEVER_COMPARED and column.type not in _INEXACT:
            entry.found[name] = old
        entry.changes.append(
            Change(entry.key, name, _written(old, name), _written(value, name), entry.name)
        )


def _ours_stands(
    entry: Entry, name: str, mine: str, there: str, base: Base, column: Column, choices: Choices
) -> bool:
    """For a field on which the two sides differ."""
    before = _as_it_fits(base.values.get(name), name, column)
    if name == "category" and fold(before) in (fold(mine), fold(there)):  # spelled their way
        before = mine if fold(before) == fold(mine) else there
    if before and there == before:
        return True
    is_blank = there == "" or (there == "0" and name in _COUNTS)
    if is_blank and not before and (base.is_sure or base.values):  # neither side had one
        return True
    if base.is_sure and mine == before:
        if not choices.revert_edits:
            entry.flag(problems.THEIR_EDIT, name, mine, ours=mine, theirs=there)
        return choices.revert_edits
    if choices.conflicts is None:
        cause = problems.BOTH_CHANGED if base.is_sure and before else problems.NOT_OURS
        entry.flag(cause, name, mine, ours=mine, theirs=there)
    return choices.conflicts == "ours"


def _as_it_fits(value: Any, name: str, column: Column) -> str:
    text = _written(value, name)
    return cut(text, column) if column.is_text else text


def _text(entry: Entry, name: str, text: str, column: Column, shorten: bool) -> str | None:
    if column.length is None or len(text) <= column.length:
        return text
    if name == "email":
        entry.flag(problems.DOES_NOT_FIT, name, text)
    elif not shorten:
        entry.flag(problems.TOO_LONG, name, text, length=len(text), most=column.length)
    elif name in _USELESS_IF_CUT:
        entry.flag(problems.LEFT_EMPTY, name, text)
    else:
        entry.flag(problems.SHORTENED, name, text, most=column.length)
        return cut(text, column)
    return None


def _number(entry: Entry, name: str, number: Decimal, column: Column) -> Decimal:
    if name in _COUNTS:
        whole = max(Decimal(math.floor(number)) if column.type in WHOLE else number, Decimal(0))
        if whole != number:
            entry.flag(problems.WHOLE_UNITS, name, number, whole=whole)
        number = whole
    if column.scale is not None and column.length is not None:
        limit = WHOLE.get(column.type) or 10 ** (column.length - column.scale)
        if number >= limit or number != round(number, column.scale):
            entry.flag(problems.DOES_NOT_FIT, name, number)
    return number


def _written(value: Any, name: str) -> str:
    """As an export would."""
    if value is None or isinstance(value, str):
        return value or ""
    if name == "active":
        return "true" if value else "false"
    number = Decimal(str(value))
    return f"{number:.2f}" if name == "price" else f"{number.normalize():f}"
