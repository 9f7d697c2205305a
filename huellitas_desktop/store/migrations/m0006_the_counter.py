"""Boxes, goods sold loose, the rest of an order, and what was printed."""

import peewee as pw
from playhouse.migrate import SchemaMigrator, migrate

from huellitas_desktop.store.migrations.tables import create_rows_table

_TABLES = {
    "hd_box": {"text": "code?", "bigint": "product_id? units?"},
    "hd_portion": {"bigint": "product_id? whole_id? units?"},
    "hd_order_rest": {
        "text": "supplier_key? order_id? decided?",
        "boolean": "closed?",
        "date": "since?",
    },
    "hd_printed": {"text": "sku? name? paper? currency?", "bigint": "product_id? price?"},
}
_COLUMNS = (
    ("hd_movement", "sku", pw.TextField),
    ("hd_movement", "name", pw.TextField),
    ("hd_count", "after_run", pw.BigIntegerField),
    ("hd_supplier_item", "listed_pack", pw.BigIntegerField),
)


def up(database: pw.Database) -> None:
    for table, types in _TABLES.items():
        create_rows_table(database, table, **types)
    alter = SchemaMigrator.from_database(database)
    for table, name, column in _COLUMNS:
        for one in (table, f"{table}_journal"):
            migrate(alter.add_column(one, name, column(null=True)))
    for one in ("hd_movement", "hd_movement_journal"):
        its_product = f"FROM hd_product WHERE hd_product.product_id = {one}.product_id"
        database.execute_sql(
            f"UPDATE {one} SET sku = (SELECT sku {its_product}), name = (SELECT name {its_product})"
        )
