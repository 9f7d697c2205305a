"""The peewee models of a schema's table and of its journal, made from its fields.

Money is in cents and quantities in millionths, because SQLite has no exact decimals.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import peewee as pw

from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values.field_type import FieldType

_COLUMNS: dict[FieldType, Callable[..., Any]] = {
    FieldType.DATE: pw.DateField,
    FieldType.YES_NO: pw.BooleanField,
    **dict.fromkeys((FieldType.MONEY, FieldType.QUANTITY, FieldType.ID), pw.BigIntegerField),
}


@cache
def rows_of(schema: Schema) -> type[pw.Model]:
    """A row carries the run and the line that last changed it."""
    return _model(schema, schema.table)


@cache
def journal_of(schema: Schema) -> type[pw.Model]:
    """The same columns, holding each row as it was before a run changed it."""
    return _model(schema, f"{schema.table}_journal", "replaced_by")


def _model(schema: Schema, table: str, *before_key: str) -> type[pw.Model]:
    fields = {
        KEY: pw.TextField(),
        **{name: pw.IntegerField() for name in ("run_id", "line", *before_key)},
        **{
            name: _COLUMNS.get(schema[name].type, pw.TextField)(null=True)
            for name in schema.columns
        },
    }
    options = {"table_name": table, "primary_key": pw.CompositeKey(*before_key, KEY)}
    return type(table, (pw.Model,), {**fields, "Meta": type("Meta", (), options)})
