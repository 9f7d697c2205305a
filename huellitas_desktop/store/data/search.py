"""Finds stored rows by words and filters."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import pandas as pd
import peewee as pw

from huellitas_desktop.base.i18n import _
from huellitas_desktop.store.data import key_ranges
from huellitas_desktop.store.data.row_models import rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.query import Condition, Filter, Query
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.text import fold, tidy

_COMPARISONS = {Condition.EQUALS: "=", Condition.AT_LEAST: ">=", Condition.AT_MOST: "<="}
Clause = tuple[str, list[Any]]


def find(database: pw.Database, kind: Schema, query: Query, names: Sequence[str]) -> pd.DataFrame:
    """The key and the named fields of every row that fits, in key order."""
    where, values = condition(database, kind, query)
    found = bulk.select(
        database, rows_of(kind), list(dict.fromkeys([KEY, *names])), f"WHERE {where}", values
    )
    return bulk.by_key(found)


def condition(database: pw.Database, kind: Schema, query: Query) -> Clause:
    clauses = [_filter(database, kind, wanted) for wanted in query.filters]
    clauses += key_ranges.narrowing(database, kind, query.filters)
    searched = [f.name for f in kind.fields if not f.type.is_integer and f.name != "image"]
    for word in tidy(query.search).split():
        options = [_like(database, kind, name, word, whole=False) for name in searched]
        clauses.append(_combined("OR", options))
    return _combined("AND", clauses) if clauses else ("true", [])


def _combined(word: str, clauses: list[Clause]) -> Clause:
    text = f" {word} ".join(text for text, _values in clauses)
    return f"({text})", [value for _text, values in clauses for value in values]


def _filter(database: pw.Database, kind: Schema, wanted: Filter) -> Clause:
    field = kind[wanted.field]
    if isinstance(wanted.value, tuple) and wanted.condition is Condition.AMONG:
        text, values = bulk.among(database, field.name, [v for v in wanted.value if v is not None])
        if field.type is FieldType.DATE:
            text = text.replace(f'"{field.name}"', f'CAST("{field.name}" AS TEXT)')
        return f'({text} OR "{field.name}" IS NULL)' if None in wanted.value else text, values
    if isinstance(wanted.value, tuple):
        places = ", ".join([database.param] * len(wanted.value))
        return f"COALESCE(sku, name, '') IN ({places})", list(wanted.value)
    if wanted.condition in (Condition.EMPTY, Condition.FILLED):
        return (
            f'"{field.name}" IS {"NOT NULL" if wanted.condition is Condition.FILLED else "NULL"}',
            [],
        )
    if field.type.is_integer or field.type in (FieldType.DATE, FieldType.TIME):
        value = bool(wanted.value) if field.type is FieldType.YES_NO else wanted.value
        return f'"{field.name}" {_COMPARISONS[wanted.condition]} {database.param}', [value]
    whole = wanted.condition is Condition.EQUALS
    return _like(database, kind, field.name, tidy(str(wanted.value)), whole=whole)


def _like(database: pw.Database, kind: Schema, name: str, text: str, *, whole: bool) -> Clause:
    """Matches without case or accents, which neither database's LIKE does.

    Each letter becomes the set of its forms, so the match runs inside the database and no folded
    copy of the text has to be stored. That is slow, so LIKE settles the cells that are all ASCII.
    """
    column, values = f'CAST("{name}" AS TEXT)', []
    if shown := kind[name].shown_when_empty:
        column, values = f"COALESCE({column}, {database.param})", [_(shown)]
    sqlite = isinstance(database, pw.SqliteDatabase)
    pattern = "".join(_letter(letter, sqlite) for letter in text)
    plain = re.sub(r"[!%_]", r"!\g<0>", fold(text))
    plain = plain if whole else f"%{plain}%"
    if sqlite:
        size, match = f"length(CAST({column} AS BLOB))", f"{column} GLOB ?"
        like, pattern = f"{column} LIKE ?", pattern if whole else f"*{pattern}*"
    else:
        size, match = f"octet_length({column})", f"{column} ~ %s"
        like, pattern = f'lower({column} COLLATE "C") LIKE %s', f"^{pattern}$" if whole else pattern
    return (
        f"({like} ESCAPE '!' OR ({size} > length({column}) AND {match}))",
        [*values, plain, *values * 3, pattern],
    )


def _letter(letter: str, sqlite: bool) -> str:
    if letter.isalpha():
        return f"[{_forms().get(fold(letter), letter)}]"
    if sqlite:
        return f"[{letter}]" if letter in "*?[" else letter
    return f"\\{letter}" if letter.isascii() and not letter.isdigit() else letter


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = {}
    for letter in filter(str.isalpha, map(chr, range(0x530))):  # Latin, Greek and Cyrillic
        forms[fold(letter)] = forms.get(fold(letter), "") + letter
    return forms


def exists(database: pw.Database, kind: Schema, wanted: Filter) -> bool:
    where, values = _filter(database, kind, wanted)
    return (
        database.execute_sql(f"SELECT 1 FROM {kind.table} WHERE {where} LIMIT 1", values).fetchone()
        is not None
    )
