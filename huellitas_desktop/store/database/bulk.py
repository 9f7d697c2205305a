"""Moves whole columns into and out of either database."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd
import peewee as pw
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.base import threads
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask

_BETWEEN = "\x1e"  # never in tidy text, nor in JSON
_LONGEST_LITERAL = 100
_ROWS_TO_A_STATEMENT = 250
_ESCAPES = {"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_READ_AS = {"DATE": "CAST({} AS TEXT)", "BOOL": "CAST({} AS INTEGER)"}


Columns = Mapping[str, tuple[str, bool]]
"""By name: how to select it, and whether it is then text rather than an integer."""


class Packed(NamedTuple):
    size: int
    texts: list[str | None]


def quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def insert(database: pw.Database, table: str, rows: pd.DataFrame) -> None:
    insert_all(database, table, [rows])


def insert_all(database: pw.Database, table: str, chunks: Iterable[pd.DataFrame]) -> None:
    """Empty text is stored as NULL. A chunk is made ready while the one before is written."""
    if isinstance(database, pw.SqliteDatabase):
        for bound in threads.mapped(_as_bound, filter(len, chunks)):
            _execute(database, table, bound)
        return
    for names, text in threads.mapped(_as_text, filter(len, chunks)):
        with database.cursor().copy(f"COPY {table} ({names}) FROM STDIN (NULL '')") as copy:
            copy.write(memoryview(text))


def _as_text(rows: pd.DataFrame) -> tuple[str, pa.Buffer]:
    """In COPY's own format, which the server reads in two thirds of the time that CSV takes."""
    used = {str(name): _escaped(one) for name, one in rows.items() if col.filled(one).any()}
    return quoted(list(used)), col.all_joined(list(used.values()), "\t", "\n")


def _escaped(column: Column) -> Column:
    text = col.arrow(column).cast(pa.large_string()).fill_null("")
    letters = text.buffers()[2].to_pybytes()
    for sign, escape in _ESCAPES.items():
        if sign.encode() in letters:
            text = pc.replace_substring(text, sign, escape)
    return col.texts(text)


class _Bound(NamedTuple):
    places: dict[str, str]
    """The SQL for each column that is bound."""
    cells: npt.NDArray[np.object_]
    shared: dict[str, Any]


def _as_bound(rows: pd.DataFrame) -> _Bound:
    """Binding is most of a load's time, so a value that all the rows share is kept apart, and
    None is not used: the driver is ten times slower with it.
    """
    places, bound, shared = dict[str, str](), list[npt.NDArray[np.object_]](), {}
    for name, column in rows.items():
        if not (present := col.filled(column)).any():
            continue
        cells = _objects(column, present)
        if bound and len(str(cells[0])) <= _LONGEST_LITERAL and _are_all(cells, cells[0]):
            shared[str(name)] = cells[0]
        else:
            places[str(name)] = "?" if present.all() else "NULLIF(?, '')"
            bound.append(cells)
    return _Bound(places, np.column_stack(bound), shared)


def _objects(column: Column, present: Mask) -> npt.NDArray[np.object_]:
    if not col.is_text(column):
        cells = column.to_numpy(np.int64, na_value=0).astype(object)
    elif column.name == KEY:
        cells = col.arrow(column).to_numpy(zero_copy_only=False, writable=True)
    else:
        positions, values = col.narrow_distinct(column)
        cells = col.arrow(values).to_numpy(zero_copy_only=False)[positions]
    cells[~present] = ""
    return cells


def _are_all(cells: npt.NDArray[np.object_], value: object) -> bool:
    return bool(cells[-1] == value and (cells == value).all())


def _execute(database: pw.Database, table: str, bound: _Bound) -> None:
    """With many rows to a statement, and the shared values written into it."""
    shared = (database.execute_sql("SELECT quote(?)", [one]) for one in bound.shared.values())
    row = f"({', '.join([*bound.places.values(), *(one.fetchone()[0] for one in shared)])})"
    start = f"INSERT INTO {table} ({quoted([*bound.places, *bound.shared])}) VALUES "
    cells, width = bound.cells, len(bound.places)
    most = database.connection().getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // width
    at_once = min(most, _ROWS_TO_A_STATEMENT)
    whole, rest = np.split(cells, [len(cells) - len(cells) % at_once])
    for part, count in ((whole, at_once), (rest, len(rest))):
        if len(part):
            parameters = part.reshape(-1, count * width).tolist()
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
