"""Products get ids, which lines carry; offers, counts, movements, names and settings get tables.

Their rows are worked out from every state that each product has been in, and stamped with the
same runs, so that each of those can still be traced and undone.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

import peewee as pw
from playhouse.migrate import SchemaMigrator, migrate

from huellitas_desktop.store.migrations import m0003_product_lives as lives
from huellitas_desktop.store.migrations.tables import create_rows_table
from huellitas_desktop.tables.keys import plain_name

_NEW_COLUMNS: dict[str, dict[str, Callable[..., Any]]] = {
    "hd_product": {"product_id": pw.BigIntegerField},
    "hd_order_line": {
        "store": pw.TextField,
        "product_id": pw.BigIntegerField,
        "since_run": pw.BigIntegerField,
    },
    "hd_sale_line": {
        "time": pw.TextField,
        "product_id": pw.BigIntegerField,
        "since_run": pw.BigIntegerField,
    },
}
_NEW_TABLES = {
    "hd_link": {"text": "supplier? code? name?", "bigint": "product_id?"},
    "hd_former_name": {"text": "name? variant?", "bigint": "product_id?"},
    "hd_merge": {"text": "sku?", "bigint": "product_id? heir_id?"},
    "hd_offer": {
        "text": "supplier_key? supplier? code? cost_currency?",
        "bigint": "product_id? cost?",
        "date": "dated?",
    },
    "hd_count": {
        "text": "place? store? time?",
        "bigint": "product_id? stock?",
        "date": "counted_on?",
    },
    "hd_movement": {
        "text": "entry? store? time? reason?",
        "bigint": "product_id? quantity?",
        "date": "date?",
    },
    "hd_supplier": {"text": "name?"},
    "hd_store": {"text": "name?"},
    "hd_setting": {"text": "name? value?"},
}
_NAMES = {
    "hd_supplier": ("supplier", ("hd_product", "hd_order_line", "hd_link", "hd_offer")),
    "hd_store": ("store", ("hd_sale_line",)),
}


def up(database: pw.Database) -> None:
    alter = SchemaMigrator.from_database(database)
    for table, columns in _NEW_COLUMNS.items():
        for name, column in columns.items():
            migrate(
                *(
                    alter.add_column(one, name, column(null=True))
                    for one in (table, f"{table}_journal")
                )
            )
    for table, types in _NEW_TABLES.items():
        create_rows_table(database, table, **types)
    lives.retell(database, _rewrite_runs(database))
    for table in ("hd_product_link", "hd_product_link_journal"):
        database.execute_sql(f"DROP TABLE {table}")
    for table, (field, sources) in _NAMES.items():
        _list_names(database, table, field, sources)


def _rewrite_runs(database: pw.Database) -> dict[int, lives.PastRun]:
    """An edit was a made-up file with an `amendment` in its recipe. Its rows began on line 2."""
    found, mark = {}, database.param
    query = "SELECT id, CAST(COALESCE(dated, DATE(started)) AS TEXT), recipe FROM hd_run"
    for run_id, day, text in database.execute_sql(query).fetchall():
        recipe = json.loads(text)
        keys, kept = recipe.pop("amendment", None) or ([], 0)
        found[run_id] = lives.PastRun(day, recipe.get("supplier") or "", keys, kept)
        if recipe.pop("adopted", False):
            recipe["saved_applied"] = True
        if keys:
            (details,) = database.execute_sql(
                f"SELECT details FROM hd_run WHERE id = {run_id:d}"
            ).fetchone()
            typed = {name: value for _line, name, value in recipe.get("edits", ())}
            by_hand: dict[str, Any] = {
                "keys": keys,
                "kept": kept,
                "typed": typed,
                "first_line": lives.FIRST_LINE,
            }
            details = json.dumps(json.loads(details) | {"by_hand": by_hand})
            database.execute_sql(
                f"UPDATE hd_run SET details = {mark} WHERE id = {run_id:d}", [details]
            )
        if recipe != json.loads(text):
            database.execute_sql(
                f"UPDATE hd_run SET recipe = {mark} WHERE id = {run_id:d}", [json.dumps(recipe)]
            )
    return found


def _list_names(database: pw.Database, table: str, field: str, sources: Sequence[str]) -> None:
    used = " UNION ALL ".join(f"SELECT {field} AS name, run_id FROM {one}" for one in sources)
    query = f"SELECT MIN(run_id), name FROM ({used}) AS used WHERE name IS NOT NULL GROUP BY name"
    names: dict[str, dict[str, Any]] = {}
    for run_id, name in sorted(database.execute_sql(query).fetchall()):
        key = lives.key_of(plain_name(name))
        names.setdefault(key, {"row_key": key, "run_id": run_id, "line": 0, "name": name})
    lives.insert(database, table, list(names.values()))
