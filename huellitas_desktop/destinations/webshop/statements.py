"""A publication as SQL: the same statements are run, or written to a file."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from psycopg.sql import SQL, Composable, Identifier, Literal

from huellitas_desktop.core.plan import Outcome
from huellitas_desktop.core.publication import Entry, Publication
from huellitas_desktop.destinations.webshop.fitting import ShopRow
from huellitas_desktop.destinations.webshop.layout import (
    CATEGORY_ID,
    DOCUMENTED,
    ID,
    PASSWORD,
    ROLE,
    Layout,
    Table,
)

_CUSTOMER_ROLE = 2
_CONSTRAINTS = {
    ID: "PRIMARY KEY",
    "stock": "DEFAULT 0",
    "email": "UNIQUE",
    ROLE: 'REFERENCES "Rol"',
}

Step = tuple[Entry | None, str]


def creation() -> Iterator[str]:
    yield 'CREATE TABLE "Rol" ("idRol" serial PRIMARY KEY, "tipoRol" varchar(50) NOT NULL)'
    yield """INSERT INTO "Rol" ("tipoRol") VALUES ('Admin'), ('User')"""
    for table in DOCUMENTED.tables.values():
        columns = []
        for name, column in table.columns.items():
            size = ", ".join(str(n) for n in (column.length, column.scale) if n)
            kind = "serial" if name == ID else f"{column.type}({size})" if size else column.type
            parts = f'"{column.name}"', kind, "NOT NULL" * column.required, _CONSTRAINTS.get(name)
            columns.append(" ".join(filter(None, parts)))
        yield f'CREATE TABLE "{table.name}" ({", ".join(columns)})'


def steps(plan: Publication, layout: Layout, products: Iterable[ShopRow]) -> Iterator[Step]:
    """Each INSERT does nothing the second time, so that a file of them is safe to repeat."""
    for name in plan.new_categories:
        yield None, _insert(layout.table("categories"), {"name": Literal(name)}, "name", 1)
    called = Counter(row["name"] for row in products)
    for entry in plan.where(Outcome.UPDATED):  # first, since a rename may free a name
        table = layout.table(entry.kind)
        changes = (
            SQL("{} = {}").format(Identifier(table.columns[name].name), value)
            for name, value in _values(entry, layout).items()
        )
        statement = SQL("UPDATE {} SET {} WHERE {} = {}").format(
            Identifier(table.name),
            _listed(changes),
            Identifier(table.columns[ID].name),
            entry.row_id,
        )
        yield None, statement.as_string()
        for change in entry.changes:
            if change.field == "name":
                called.update({change.old: -1})
                called.update({change.new: 1})
    for entry in plan.where(Outcome.ADDED):
        table, values = layout.table(entry.kind), _values(entry, layout)
        if entry.kind == "customers":
            values |= {ROLE: Literal(_CUSTOMER_ROLE), PASSWORD: Literal(_unknown_password())}
            yield entry, _insert(table, values, "email", 1)
        else:
            called[name := entry.values["name"]] += 1
            yield entry, _insert(table, values, "name", called[name])


def _unknown_password() -> str:
    """No cost would protect a random secret further. Every bcrypt library reads `2a`."""
    import bcrypt

    return bcrypt.hashpw(secrets.token_hex(32).encode(), bcrypt.gensalt(4, b"2a")).decode()


def _values(entry: Entry, layout: Layout) -> dict[str, Composable]:
    values: dict[str, Composable] = {name: Literal(value) for name, value in entry.values.items()}
    if "category" in values and layout.refers_to_categories:
        table = layout.table("categories")
        row_id, name = (Identifier(table.columns[one].name) for one in (ID, "name"))
        values[CATEGORY_ID] = SQL("(SELECT min({}) FROM {} WHERE {} = {})").format(
            row_id, Identifier(table.name), name, values["category"]
        )
        if "category" not in layout.tables["products"].columns:
            del values["category"]
    return values


def _insert(table: Table, given: Mapping[str, Composable], identity: str, most: int) -> str:
    blanks = {name: Literal(c.blank) for name, c in table.columns.items() if c.required}
    values: dict[str, Any] = {**blanks, **given}
    return (
        SQL(
            "INSERT INTO {table} ({columns}) SELECT {values} WHERE "
            "(SELECT count(*) FROM {table} WHERE {column} = {value}) < {most} RETURNING {id}"
        )
        .format(
            table=Identifier(table.name),
            columns=_listed(Identifier(table.columns[name].name) for name in values),
            values=_listed(values.values()),
            column=Identifier(table.columns[identity].name),
            value=values[identity],
            most=most,
            id=Identifier(table.columns[ID].name),
        )
        .as_string()
    )


def _listed(parts: Iterable[Composable]) -> Composable:
    return SQL(", ").join(parts)
