"""Stamps, which say what has changed in the tables that a computer may keep a copy of."""

import uuid

import peewee as pw

from huellitas_desktop.store.migrations.tables import create_table

_TABLES = ("hd_product", "hd_link", "hd_count", "hd_order_line", "hd_sale_line", "hd_part")


def up(database: pw.Database) -> None:
    create_table(
        database,
        "hd_stamp",
        "rows_table position",
        text="rows_table token first_key? last_key? only_column?",
        integer="position",
    )
    values = f"{database.param}, {database.param}, 0"
    for table in _TABLES:
        database.execute_sql(
            f"INSERT INTO hd_stamp (rows_table, token, position) VALUES ({values})",
            [table, uuid.uuid4().hex],
        )
