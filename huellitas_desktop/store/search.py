"""Finds stored rows by words and filters."""

import operator
import re
from collections.abc import Sequence
from functools import cache, partial, reduce

import numpy as np
import pandas as pd
import peewee as pw

from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store.cache.columns import Stored, stored
from huellitas_desktop.tables.query import Condition, Filter, Query
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.text import fold, tidy

_COMPARISONS = {
    Condition.EQUALS: operator.eq,
    Condition.AT_LEAST: operator.ge,
    Condition.AT_MOST: operator.le,
}


def find(
    database: pw.Database,
    kind: Schema,
    query: Query,
    names: Sequence[str],
    progress: Progress | None = None,
) -> pd.DataFrame:
    """The named columns of every row that fits, in key order."""
    with stored(database, kind, progress) as table:
        for wanted in query.filters:
            table.keep(_fitting(table, kind, wanted))
        for word in tidy(query.search).split():
            table.load([field.name for field in _searched(kind)])
            found = (table.where(f.name, partial(_has, f, word)) for f in _searched(kind))
            table.keep(reduce(operator.or_, found))
        return table.columns(names)


def _searched(kind: Schema) -> list[Field]:
    return [field for field in kind.fields if not field.type.is_integer and field.name != "image"]


def _fitting(table: Stored, kind: Schema, wanted: Filter) -> Mask:
    def where(name: str) -> Mask:
        return table.where(name, partial(fits, kind[name], wanted))

    if wanted.condition is Condition.ITEM:
        return np.where(table.where("sku", col.filled), where("sku"), where("name"))
    return where(wanted.field)


def fits(field: Field, wanted: Filter, values: Column) -> Mask:
    if isinstance(wanted.value, tuple):
        given = [one for one in wanted.value if one is not None]
        among = col.among(values, pd.Series(given, dtype=values.dtype))
        return among | ~col.filled(values) if None in wanted.value else among
    if wanted.condition in (Condition.EMPTY, Condition.FILLED):
        return col.filled(values) ^ (wanted.condition is Condition.EMPTY)
    if field.type.is_integer or field.type in (FieldType.DATE, FieldType.TIME):
        return col.mask(_COMPARISONS[wanted.condition](values, wanted.value)) & col.filled(values)
    whole = wanted.condition is Condition.EQUALS
    return _has(field, tidy(str(wanted.value)), values, whole=whole)


def _has(field: Field, text: str, values: Column, *, whole: bool = False) -> Mask:
    """Without case or accents: each letter stands for all its forms, so no cell is folded."""
    letters = (
        f"[{_forms().get(fold(one), one)}]" if one.isalpha() else _literal(one) for one in text
    )
    pattern = f"(?:{''.join(letters)}|(?i:{_literal(fold(text))}))"
    pattern = f"^{pattern}$" if whole else pattern
    shown = field.shown_when_empty
    finds_empty = col.matches(col.texts([_(shown)]), pattern)[0] if shown else False
    return np.where(col.filled(values), col.matches(values, pattern), finds_empty)


def _literal(text: str) -> str:
    return re.sub(r"\W", lambda sign: rf"\x{{{ord(sign[0]):x}}}", text)


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = {}
    for letter in filter(str.isalpha, map(chr, range(0x530))):  # Latin, Greek and Cyrillic
        forms[fold(letter)] = forms.get(fold(letter), "") + letter
    return forms


def exists(database: pw.Database, kind: Schema, wanted: Filter) -> bool:
    return not find(database, kind, Query(filters=(wanted,)), [wanted.field]).empty
