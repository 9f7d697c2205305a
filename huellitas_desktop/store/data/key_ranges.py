"""Finds days through the primary key, in a table whose key is a name and then a date.

An index on the date would do the same, and slow every load down.
"""

import datetime
from collections.abc import Sequence
from typing import Any

import peewee as pw

from huellitas_desktop.tables.keys import KEY, SEPARATOR, bounds_under
from huellitas_desktop.tables.query import Condition, Filter
from huellitas_desktop.tables.schema import Schema

_MOST_NAMES, _MOST_DAYS = 100, 100
"""Past these, reading the whole table is as quick."""


def _end(database: pw.Database, kind: Schema, end: str, above: str, below: str = "") -> str:
    """The MIN or MAX of the keys between two, or nothing."""
    where = f"{KEY} > {database.param}" + (f" AND {KEY} < {database.param}" if below else "")
    statement = f"SELECT {end}({KEY}) FROM {kind.table} WHERE {where}"
    return database.execute_sql(statement, [above, below][: 1 + bool(below)]).fetchone()[0] or ""


def _names(database: pw.Database, kind: Schema) -> list[str] | None:
    """The keys' first parts. None if a key was shortened before its date, or they are many."""
    names: list[str] = []
    while key := _end(database, kind, "MIN", bounds_under(names[-1])[1] if names else ""):
        if key.count(SEPARATOR) < 2 or len(names) == _MOST_NAMES:
            return None
        names.append(key.partition(SEPARATOR)[0])
    return names


def _between(name: str, first: str, last: str) -> list[str]:
    return [f"{name}{SEPARATOR}{first}", bounds_under(f"{name}{SEPARATOR}{last}")[1]]


def first_and_last(database: pw.Database, kind: Schema, until: str) -> tuple[str, str]:
    """Of the dates up to a day; empty if there is none."""
    if (names := _names(database, kind)) is None:
        ends = ", ".join(f'CAST({end}("date") AS TEXT)' for end in ("MIN", "MAX"))
        statement = f'SELECT {ends} FROM {kind.table} WHERE "date" <= {database.param}'
        days = list(database.execute_sql(statement, [until]).fetchone())
    else:
        keys = (
            _end(database, kind, end, *_between(name, "0", until))
            for name in names
            for end in ("MIN", "MAX")
        )
        days = [key.split(SEPARATOR)[1] for key in keys if key]
    days = list(filter(None, days))
    return min(days, default=""), max(days, default="")


def narrowing(
    database: pw.Database, kind: Schema, filters: Sequence[Filter]
) -> list[tuple[str, list[Any]]]:
    """A condition, if any, that leaves out no row of the days that the filters ask for."""
    days = {one.condition: str(one.value) for one in filters if one.field == "date" and one.value}
    first, last = (
        days.get(Condition.EQUALS) or days.get(one)
        for one in (Condition.AT_LEAST, Condition.AT_MOST)
    )
    if kind.key[1:2] != ("date",) or not (first and last):
        return []
    length = datetime.date.fromisoformat(last) - datetime.date.fromisoformat(first)
    if length.days > _MOST_DAYS or not (names := _names(database, kind)):
        return []
    one = f"({KEY} > {database.param} AND {KEY} < {database.param})"
    ends = [end for name in names for end in _between(name, first, last)]
    return [(f"({' OR '.join([one] * len(names))})", ends)]
