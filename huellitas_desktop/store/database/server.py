"""A connection to PostgreSQL that leaves nothing behind in its session.

Hosted servers are usually behind a pooler, which lends each transaction whichever session is free.
So settings, locks and temporary tables last one transaction, and no statement is prepared.
"""

from collections.abc import Sequence
from typing import Any

import peewee as pw
import psycopg

from huellitas_desktop.base.address import Server

CONNECT_SECONDS = 8
_SETTINGS = "SET LOCAL datestyle = ISO; SET LOCAL jit = off; SET LOCAL work_mem = '64MB'"


class ServerDatabase(pw.PostgresqlDatabase):
    def __init__(self, address: Server) -> None:
        name = address.database or address.user or "postgres"
        super().__init__(name, prefer_psycopg3=True, **server_parameters(address))

    def begin(self, isolation_level: str | int | None = None) -> None:
        level = f" ISOLATION LEVEL {isolation_level}" if isolation_level else ""
        pw.Database.execute_sql(self, f"BEGIN{level}; {_SETTINGS}")


def server_parameters(address: Server) -> dict[str, Any]:
    parameters = {
        "host": address.host,
        "port": address.port,
        "dbname": address.database,
        "user": address.user,
        "password": address.password,
        "connect_timeout": CONNECT_SECONDS,
        "keepalives_idle": 30,
        "keepalives_interval": 10,
        "keepalives_count": 3,
        "application_name": "huellitas",
        **dict(address.options),
        "client_encoding": "utf8",
    }
    given = {name: value for name, value in parameters.items() if value}
    return {**given, "prepare_threshold": None}


def check_can_see(connection: psycopg.Connection[Any], tables: Sequence[str]) -> None:
    """Fails where a table that was not found is only closed to this user, and not absent."""
    closed = connection.execute(
        "SELECT nspname, relname, has_schema_privilege(space.oid, 'USAGE') "
        "FROM pg_class JOIN pg_namespace AS space ON space.oid = relnamespace "
        "WHERE lower(relname) = ANY(%s) AND relkind IN ('r', 'p') AND nspname = ANY("
        "  regexp_split_to_array(replace(replace(current_setting('search_path'), '\"', ''), "
        "  '$user', current_user), ' *, *')) "
        "AND NOT (has_schema_privilege(space.oid, 'USAGE') "
        "  AND has_any_column_privilege(pg_class.oid, 'SELECT'))",
        [[table.lower() for table in tables]],
    ).fetchone()
    if closed:
        schema, table, may_enter = closed
        what = f"table {table}" if may_enter else f"schema {schema}"
        raise psycopg.errors.InsufficientPrivilege(f"permission denied for {what}")
