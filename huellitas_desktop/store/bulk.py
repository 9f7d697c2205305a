"""Moves whole columns into and out of either database."""

import io
import json
from collections.abc import Sequence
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
    types = {name: model._meta.fields[name].field_type for name in names}
    columns = ", ".join(_READ_AS.get(types[name], "{}").format(f'"{name}"') for name in names)
    statement = f"SELECT {columns} FROM {table_name(model)} {rest}"
    found = database.execute_sql(statement, parameters).fetchall()
    cells = zip(*found, strict=True) if found else [()] * len(names)
    return pd.DataFrame(
        {
            name: col.texts(pa.array(values, pa.large_string()).fill_null(""))
            if types[name] in ("TEXT", "DATE")
            else col.integers(pa.array(values, pa.int64()))
            for name, values in zip(names, cells, strict=True)
        },
        copy=False,
    )


def among(database: pw.Database, column: str, values: list[str]) -> tuple[str, list[Any]]:
    """A condition with one parameter, however many values there are."""
    if isinstance(database, pw.SqliteDatabase):
        return f'"{column}" IN (SELECT value FROM json_each(?))', [json.dumps(values)]
    return f'"{column}" = ANY(%b)', [values]
