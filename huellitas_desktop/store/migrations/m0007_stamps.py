"""Stamps, which say what has changed in the tables that a computer may keep a copy of."""

import uuid
from collections.abc import Iterator

import peewee as pw

from huellitas_desktop.store.migrations.tables import create_table

_TABLES = ("hd_product", "hd_link", "hd_count", "hd_order_line", "hd_sale_line", "hd_part")
_RENEW_ON_SERVER = """
    CREATE OR REPLACE FUNCTION hd_stamp_whole() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        EXECUTE 'UPDATE ' || quote_ident(TG_TABLE_SCHEMA) || '.hd_stamp SET token = $1 '
            || 'WHERE rows_table = $2 AND position = 0'
            USING concat(random(), ' ', clock_timestamp()), TG_ARGV[0];
        RETURN NULL;
    END $$
"""


def up(database: pw.Database) -> None:
    create_table(
        database,
        "hd_stamp",
        "rows_table position",
        text="rows_table token first_key? last_key? only_column?",
        integer="position",
    )
    is_file = isinstance(database, pw.SqliteDatabase)
    if not is_file:
        database.execute_sql(_RENEW_ON_SERVER)
    values = f"{database.param}, {database.param}, 0"
    for table in _TABLES:
        database.execute_sql(
            f"INSERT INTO hd_stamp (rows_table, token, position) VALUES ({values})",
            [table, uuid.uuid4().hex],
        )
        for written in (table, f"{table}_journal"):
            for statement in (_file_triggers if is_file else _server_triggers)(table, written):
                database.execute_sql(statement)


def _file_triggers(table: str, written: str) -> Iterator[str]:
    for event in ("insert", "update", "delete"):
        yield (
            f"CREATE TRIGGER hd_stamp_{written}_{event} AFTER {event} ON {written} BEGIN "
            "UPDATE hd_stamp SET token = hex(randomblob(16)) "
            f"WHERE rows_table = '{table}' AND position = 0; END"
        )


def _server_triggers(table: str, written: str) -> Iterator[str]:
    yield (
        f"CREATE TRIGGER hd_stamp_whole AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON {written} "
        "FOR EACH STATEMENT "
        "WHEN (current_setting('huellitas.stamping', true) IS DISTINCT FROM 'on') "
        f"EXECUTE FUNCTION hd_stamp_whole('{table}')"
    )
