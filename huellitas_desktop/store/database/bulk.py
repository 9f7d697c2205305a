"""Moves whole columns into and out of either database."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd
import peewee as pw
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Mask

_BETWEEN = "\x1e"  # never in tidy text, nor in JSON
_LONGEST_LITERAL = 100
_MOST_PARAMETERS = 999  # in every SQLite
_READ_AS = {"DATE": "CAST({} AS TEXT)", "BOOL": "CAST({} AS INTEGER)"}


Columns = Mapping[str, tuple[str, bool]]
"""By name: how to select it, and whether it is then text rather than an integer."""


class Packed(NamedTuple):
    size: int
    texts: list[str | None]


def quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def insert(database: pw.Database, table: str, rows: pd.DataFrame) -> None:
    """Empty text is stored as NULL."""
    present = {str(name): col.filled(column) for name, column in rows.items()}
    names = [name for name, where in present.items() if where.any()]
    if not names:
        return
    into = f"{table} ({quoted(names)})"
    if isinstance(database, pw.SqliteDatabase):
        _bind(database, into, rows[names], present)
        return
    text, options = pa.BufferOutputStream(), pyarrow.csv.WriteOptions(include_header=False)
    pyarrow.csv.write_csv(pa.table([col.arrow(rows[name]) for name in names], names), text, options)
    statement = f"COPY {into} FROM STDIN (FORMAT csv, FORCE_NULL ({quoted(names)}))"
    with database.cursor().copy(statement) as copy:
        copy.write(memoryview(text.getvalue()))


def _bind(
    database: pw.Database, into: str, rows: pd.DataFrame, present: Mapping[str, Mask]
) -> None:
    """Binding is most of a load's time, so there are many rows to a statement, a value that all
    the rows share is written into it, and None is not used: the driver is ten times slower with it.
    """
    places, bound = [], list[npt.NDArray[np.object_]]()
    for name, column in rows.items():
        encoded = pc.dictionary_encode(col.arrow(column), null_encoding="encode")
        values = ["" if value is None else value for value in encoded.dictionary.to_pylist()]
        if len(values) == 1 and bound and len(str(values[0])) <= _LONGEST_LITERAL:
            places.append(database.execute_sql("SELECT quote(?)", values).fetchone()[0])
        else:
            places.append("?" if present[str(name)].all() else "NULLIF(?, '')")
            bound.append(np.array(values, dtype=object)[encoded.indices.to_numpy()])
    cells, at_once = np.column_stack(bound), _MOST_PARAMETERS // len(bound)
    start, row = f"INSERT INTO {into} VALUES ", f"({', '.join(places)})"
    whole, rest = np.split(cells, [len(cells) - len(cells) % at_once])
    for part, count in ((whole, at_once), (rest, len(rest))):
        if len(part):
            parameters = part.reshape(-1, count * len(bound)).tolist()
            database.cursor().executemany(start + ", ".join([row] * count), parameters)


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
    field_type = model._meta.fields[name].field_type
    return _READ_AS.get(field_type, "{}").format(f'"{name}"'), field_type in ("TEXT", "DATE")


def fetch(
    database: pw.Database,
    columns: Columns,
    rest: str,
    parameters: Sequence[Any],
) -> pd.DataFrame:
    """Rows come in no particular order."""
    return unpacked(columns, packed(database, columns, rest, parameters))


def packed(database: pw.Database, columns: Columns, rest: str, parameters: Sequence[Any]) -> Packed:
    """Each column as one joined text, which is several times faster than row by row."""
    is_file = isinstance(database, pw.SqliteDatabase)
    gather = (
        "group_concat(IFNULL(c{}, ''), '{}')"
        if is_file
        else "string_agg(COALESCE(CAST(c{} AS TEXT), ''), '{}')"
    )
    inner = ", ".join(f"{sql} AS c{at}" for at, (sql, _is_text) in enumerate(columns.values()))
    joins = (gather.format(at, _BETWEEN) for at in range(len(columns)))
    statement = f"SELECT COUNT(*), {', '.join(joins)} FROM (SELECT {inner} {rest}) AS found"
    with database.transaction():  # in which a server writes dates as ISO
        count, *texts = database.execute_sql(statement, parameters).fetchone()
    return Packed(count, texts)


def unpacked(columns: Columns, rows: Packed) -> pd.DataFrame:
    found = {}
    for (name, (_sql, is_text)), text in zip(columns.items(), rows.texts, strict=True):
        cells = pc.split_pattern(pa.array([text], pa.large_string()), _BETWEEN).flatten()
        if len(cells) != rows.size:
            raise pw.DataError("another program has stored the character U+001E")
        numbers = None if is_text else pc.if_else(pc.equal(cells, ""), None, cells)
        found[name] = col.texts(cells) if is_text else col.integers(numbers)
    return pd.DataFrame(found, copy=False)


def among(database: pw.Database, column: str, values: list[Any]) -> tuple[str, list[Any]]:
    """A condition with one parameter, however many values there are."""
    if isinstance(database, pw.SqliteDatabase):
        return f'"{column}" IN (SELECT value FROM json_each(?))', [json.dumps(values)]
    if not values:
        return "false", []
    return f'"{column}" = ANY(%b)', [values]


def by_key(rows: pd.DataFrame) -> pd.DataFrame:
    keys = col.arrow(rows[KEY])
    in_order = pc.all(pc.less_equal(keys[:-1], keys[1:]), min_count=0).as_py()
    return rows if in_order else rows.iloc[col.sorted_order(rows[KEY])].reset_index(drop=True)


def table_name(model: type[pw.Model]) -> str:
    return str(model._meta.table_name)


def insert_values(
    database: pw.Database, table: str, names: list[str], chunk: Sequence[Any]
) -> None:
    into, cursor = f"{table} ({quoted(names)})", database.cursor()
    if isinstance(database, pw.SqliteDatabase):
        cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join('?' * len(names))})", chunk)
        return
    with cursor.copy(f"COPY {into} FROM STDIN") as copy:
        for values in chunk:
            copy.write_row(values)
