"""A publication as SQL: the same statements are run, or written to a file."""

import itertools
import json
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from psycopg.adapt import Transformer
from psycopg.sql import SQL, Composable, Identifier

from huellitas_desktop.publishing.webshop.fitting import ShopRow
from huellitas_desktop.publishing.webshop.layout import (
    CATEGORY_ID,
    CUSTOMER_ROLE,
    DOCUMENTED,
    ID,
    PASSWORD,
    ROLE,
    Layout,
    Table,
)
from huellitas_desktop.publishing.webshop.publication import Entry, Publication
from huellitas_desktop.tables.run import Outcome

_ROWS_AT_ONCE = 10_000
"""Each INSERT reads the table once, since the web shop has no index on names or addresses."""
_CONSTRAINTS = {
    ID: "PRIMARY KEY",
    "stock": "DEFAULT 0",
    "email": "UNIQUE",
    ROLE: 'REFERENCES "Rol"',
}

_OPENS, _CLOSES = "\0<", "\0>"
"""Around a value's number. No name in PostgreSQL can have a NUL."""
_NTH = "#"
"""In a record: it is added only while the table has fewer rows of its name than this."""


class Step(NamedTuple):
    statement: str
    entries: Sequence[Entry] = ()
    """Those that it writes. It returns their ids in order, unless the web shop has changed."""


def creation() -> Iterator[str]:
    yield 'CREATE TABLE "Rol" ("idRol" serial PRIMARY KEY, "tipoRol" varchar(50) NOT NULL)'
    yield """INSERT INTO "Rol" ("tipoRol") VALUES ('Admin'), ('User')"""
    for table in DOCUMENTED.tables.values():
        columns = []
        for name, column in table.columns.items():
            size = ", ".join(str(n) for n in (column.length, column.scale) if n)
            kind = "serial" if name == ID else f"{column.type}({size})" if size else column.type
            parts = (
                f'"{column.name}"',
                kind,
                "NOT NULL" if column.required else "",
                _CONSTRAINTS.get(name),
            )
            columns.append(" ".join(filter(None, parts)))
        yield f'CREATE TABLE "{table.name}" ({", ".join(columns)})'


def steps(plan: Publication, layout: Layout, products: Iterable[ShopRow]) -> Iterator[Step]:
    """Each does nothing the second time, so that a file of them is safe to repeat."""
    if plan.new_categories:
        table = layout.table("categories")
        yield Step(_catch_up_ids(table))
        records = [{"name": name, _NTH: 1} for name in plan.new_categories]
        yield Step(_insert(table, records, "name", layout))
    called = Counter(row["name"] for row in products)
    update, literal = cache(partial(_update, layout)), Transformer().as_literal
    for entry in plan.where(Outcome.UPDATED):  # first, since a rename may free a name
        form = update(entry.kind, tuple(entry.values), tuple(entry.found))
        values = (entry.row_id, *entry.values.values(), *entry.found.values())
        yield Step(form.format(*(literal(one).decode() for one in values)), [entry])
        for change in entry.changes:
            if change.field == "name":
                called.update({change.old: -1})
                called.update({change.new: 1})
    for (kind, _defaults), entries in _alike(plan.where(Outcome.ADDED), layout).items():
        table = layout.table(kind)
        yield Step(_catch_up_ids(table))
        for start in range(0, len(entries), _ROWS_AT_ONCE):
            some, records = entries[start : start + _ROWS_AT_ONCE], []
            for entry in some:
                if kind == "customers":
                    more = {ROLE: CUSTOMER_ROLE, PASSWORD: _unknown_password(), _NTH: 1}
                else:
                    called[entry.values["name"]] += 1
                    more = {_NTH: called[entry.values["name"]]}
                records.append(entry.values | more)
            yield Step(
                _insert(table, records, "email" if kind == "customers" else "name", layout), some
            )


def _alike(
    entries: Sequence[Entry], layout: Layout
) -> dict[tuple[str, frozenset[str]], list[Entry]]:
    """Grouped by table, and by the columns that they leave to their defaults."""
    groups: dict[tuple[str, frozenset[str]], list[Entry]] = {}
    for entry in entries:
        columns = layout.tables[entry.kind].columns
        left = frozenset(n for n, c in columns.items() if c.has_default and n not in entry.values)
        groups.setdefault((entry.kind, left), []).append(entry)
    return groups


def _unknown_password() -> str:
    """No cost would protect a random secret further. Every bcrypt library reads `2a`."""
    import bcrypt

    return bcrypt.hashpw(secrets.token_hex(32).encode(), bcrypt.gensalt(4, b"2a")).decode()


def _update(layout: Layout, kind: str, written: Sequence[str], found: Sequence[str]) -> str:
    """Only where the row still has what the plan saw, so that no edit made since is lost.

    It is a format, for the row's id, the values written and those found.
    """
    table = layout.table(kind)
    gaps = (SQL(f"{_OPENS}{at}{_CLOSES}") for at in itertools.count())
    same = [SQL("{} = {}").format(Identifier(table.columns[ID].name), next(gaps))]
    changes = [
        SQL("{} = {}").format(Identifier(table.columns[name].name), value)
        for name, value in _with_category(dict(zip(written, gaps, strict=False)), layout).items()
    ]
    for name in found:
        column: Composable
        if name == "category" and layout.refers_to_categories:
            column = _of_category(layout, "name", ID, _qualified(table, CATEGORY_ID))
        else:
            column = Identifier(table.columns[name].name)
        same.append(SQL("{} IS NOT DISTINCT FROM {}").format(column, next(gaps)))
    statement = SQL("UPDATE {} SET {} WHERE {} RETURNING {}").format(
        Identifier(table.name),
        _listed(changes),
        SQL(" AND ").join(same),
        Identifier(table.columns[ID].name),
    )
    text = statement.as_string().replace("{", "{{").replace("}", "}}")
    return text.replace(_OPENS, "{").replace(_CLOSES, "}")


def _with_category(values: dict[str, Composable], layout: Layout) -> dict[str, Composable]:
    if "category" in values and layout.refers_to_categories:
        values[CATEGORY_ID] = _of_category(layout, ID, "name", values["category"])
        if "category" not in layout.tables["products"].columns:
            del values["category"]
    return values


def _of_category(layout: Layout, wanted: str, by: str, value: Composable) -> Composable:
    table = layout.table("categories")
    return SQL("(SELECT min({}) FROM {} WHERE {} = {})").format(
        _qualified(table, wanted), Identifier(table.name), _qualified(table, by), value
    )


def _qualified(table: Table, name: str) -> Identifier:
    return Identifier(table.name, table.columns[name].name)


def _insert(
    table: Table, records: Sequence[Mapping[str, Any]], identity: str, layout: Layout
) -> str:
    """The rows go as JSON, which the server turns into the columns' own types."""
    blanks = {name: c.blank for name, c in table.columns.items() if c.required}
    blanks.pop(CATEGORY_ID, None)
    names = list(dict.fromkeys(name for record in (blanks, *records) for name in record))
    keys = {name: table.columns[name].name if name in table.columns else name for name in names}
    lines = (
        json.dumps(
            {keys[n]: value for n, value in (blanks | dict(record)).items()},
            ensure_ascii=False,
            default=str,
        )
        for record in records
    )
    values: dict[str, Composable] = {
        name: SQL("typed.{}").format(Identifier(keys[name]))
        if name in table.columns
        else SQL("given.item->>{}").format(name)
        for name in names
        if name != _NTH
    }
    values = _with_category(values, layout)
    statement = SQL(
        "INSERT INTO {table} ({columns}) SELECT {values}\n"
        "FROM json_array_elements({rows}) WITH ORDINALITY AS given (item, place)\n"
        "CROSS JOIN json_populate_record(NULL::{table}, given.item) AS typed\n"
        "LEFT JOIN (SELECT {name} AS called, count(*) AS times FROM {table} GROUP BY 1) AS there "
        "ON there.called = typed.{name}\n"
        "WHERE COALESCE(there.times, 0) < CAST(given.item->>{nth} AS integer) "
        "ORDER BY given.place RETURNING {id}"
    ).format(
        table=Identifier(table.name),
        columns=_listed(Identifier(table.columns[name].name) for name in values),
        values=_listed(values.values()),
        rows="[\n" + ",\n".join(lines) + "\n]",
        name=Identifier(keys[identity]),
        nth=_NTH,
        id=Identifier(table.columns[ID].name),
    )
    return statement.as_string()


def _catch_up_ids(table: Table) -> str:
    """Rows that were inserted with their own ids leave the table's counter behind them."""
    statement = SQL(
        "SELECT setval(counter, highest) FROM "
        "(SELECT pg_get_serial_sequence({quoted}, {name}) AS counter, max({id}) AS highest "
        "FROM {table}) AS ids "
        "JOIN pg_sequences ON format('%I.%I', schemaname, sequencename) = counter "
        "WHERE highest > COALESCE(last_value, start_value - 1) "
        "AND has_sequence_privilege(counter, 'UPDATE')"
    ).format(
        quoted=Identifier(table.name).as_string(),
        name=table.columns[ID].name,
        id=Identifier(table.columns[ID].name),
        table=Identifier(table.name),
    )
    return statement.as_string()


def _listed(parts: Iterable[Composable]) -> Composable:
    return SQL(", ").join(parts)
