"""Order and sale lines get a variant and a discount."""

import peewee as pw
from playhouse.migrate import SchemaMigrator, migrate


def up(database: pw.Database) -> None:
    alter = SchemaMigrator.from_database(database)
    for lines in ("hd_order_line", "hd_sale_line"):
        for table in (lines, f"{lines}_journal"):
            migrate(
                alter.add_column(table, "variant", pw.TextField(null=True)),
                alter.add_column(table, "discount", pw.BigIntegerField(null=True)),
            )
