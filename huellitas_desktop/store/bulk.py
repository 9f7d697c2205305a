"""Moves whole columns into and out of either database."""

import io
import json
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import peewee as pw
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from huellitas_desktop.core import columns as col
from huellitas_desktop.store.models import table_name

_READ_AS = {"DATE": "CAST({} AS TEXT)", "BOOL": "CAST({} AS INTEGER)"}


def quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def insert(database: pw.Database, table: str, rows: pd.DataFrame) -> None:
    """Empty text is stored as NULL."""
    names = list(rows.columns)
    arrays = [col.arrow(rows[name]) for name in names]
    arrays = [
        pc.if_else(pc.equal(array, ""), None, array) if col.is_text(rows[name]) else array
        for name, array in zip(names, arrays, strict=True)
    ]
    cursor = database.cursor()
    if isinstance(database, pw.SqliteDatabase):
        places = ", ".join("?" * len(names))
        statement = f"INSERT INTO {table} ({quoted(names)}) VALUES ({places})"
        cursor.executemany(statement, zip(*(array.to_pylist() for array in arrays), strict=True))
        return
    # Arrow quotes all text and writes NULL as nothing, which is how COPY tells them apart.
    text = io.BytesIO()
    options = pyarrow.csv.WriteOptions(include_header=False)
    pyarrow.csv.write_csv(pa.table(arrays, names=names), text, options)
    with cursor.copy(f"COPY {table} ({quoted(names)}) FROM STDIN (FORMAT csv)") as copy:
        copy.write(text.getbuffer())


def select(
    database: pw.Database,
    model: type[pw.Model],
    names: Sequence[str],
    rest: str = "",
    parameters: Sequence[Any] = (),
) -> pd.DataFrame:
    """`rest` is the statement from WHERE on."""
    columns = {name: reading(model, name) for name in names}
    return fetch(database, columns, f"FROM {table_name(model)} {rest}", parameters)


def reading(model: type[pw.Model], name: str) -> tuple[str, bool]:
    """How to select a column, and whether it is then text rather than an integer."""
    field_type = model._meta.fields[name].field_type
    return _READ_AS.get(field_type, "{}").format(f'"{name}"'), field_type in ("TEXT", "DATE")


def fetch(
    database: pw.Database,
    columns: Mapping[str, tuple[str, bool]],
    rest: str,
    parameters: Sequence[Any],
) -> pd.DataFrame:
    statement = f"SELECT {', '.join(sql for sql, _is_text in columns.values())} {rest}"
    found = database.execute_sql(statement, parameters).fetchall()
    cells = zip(*found, strict=True) if found else [()] * len(columns)
    return pd.DataFrame(
        {
            name: col.texts(pa.array(values, pa.large_string()).fill_null(""))
            if is_text
            else col.integers(pa.array(values, pa.int64()))
            for (name, (_sql, is_text)), values in zip(columns.items(), cells, strict=True)
        },
        copy=False,
    )


def among(database: pw.Database, column: str, values: list[str]) -> tuple[str, list[Any]]:
    """A condition with one parameter, however many values there are."""
    if isinstance(database, pw.SqliteDatabase):
        return f'"{column}" IN (SELECT value FROM json_each(?))', [json.dumps(values)]
    return f'"{column}" = ANY(%b)', [values]
