"""Suppliers' terms and items, refused links, saved markups and pinned prices."""

import peewee as pw

from huellitas_desktop.store.migrations.tables import create_rows_table

_TABLES = {
    "hd_terms": {"text": "supplier_key? name? discount? tax? currency? rate?"},
    "hd_supplier_item": {
        "text": "supplier_key? code? name?",
        "bigint": "pack?",
        "boolean": "listed?",
    },
    "hd_declined": {"text": "supplier_key? code? name?", "bigint": "product_id?"},
    "hd_markup": {"text": "scope? name_key? name? percent?", "bigint": "step?"},
    "hd_pin": {"bigint": "product_id?"},
}


def up(database: pw.Database) -> None:
    for table, types in _TABLES.items():
        create_rows_table(database, table, **types)
