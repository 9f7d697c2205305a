"""A file's date and rows; the recipe that a run saved; what was last published and translated."""

import json
from typing import Any

import peewee as pw
from playhouse.migrate import SchemaMigrator, migrate

from huellitas_desktop.store.migrations.tables import create_table

# What a run's recipe had at version 1 that a saved one does not, or has in another form.
_NOT_SAVED = {
    *("name", "kind", "headers", "sheets", "asks", "constants", "rates", "edits", "left_out"),
    *("links", "picked", "only_lines", "remembered", "overlap", "clear_empty", "allow_renames"),
    "adopted",
}


def up(database: pw.Database) -> None:
    alter = SchemaMigrator.from_database(database)
    migrate(
        alter.add_column("hd_run", "dated", pw.DateField(null=True)),
        alter.add_column("hd_run", "keys_hash", pw.TextField(null=True)),
        alter.add_column("hd_published", "sent", pw.TextField(null=True)),
        alter.add_column("hd_translation", "service", pw.TextField(null=True)),
    )
    create_table(database, "hd_published_user", "site email", text="site email sent")
    create_table(database, "hd_recipe_change", "run_id", integer="run_id", text="old? new")
    _credit_recipes(database)


def _credit_recipes(database: pw.Database) -> None:
    """A recipe was made by the first load that gave those very answers for those headers."""
    mark, credited = database.param, set()
    for (document,) in database.execute_sql("SELECT document FROM hd_recipe").fetchall():
        saved = json.loads(document)
        loads = database.execute_sql(
            f"SELECT id, recipe FROM hd_run WHERE status = 'loaded' AND kind = {mark} ORDER BY id",
            [saved["kind"]],
        )
        for run_id, text in loads.fetchall():
            given = json.loads(text)
            if run_id in credited or not _same_answers(saved, given):
                continue
            if _headers(database, run_id) == saved["headers"]:
                if not (given.get("adopted") and given.get("name") == saved["name"]):
                    credited.add(run_id)
                    database.execute_sql(
                        f"INSERT INTO hd_recipe_change (run_id, new) VALUES ({mark}, {mark})",
                        [run_id, document],
                    )
                break


def _same_answers(saved: dict[str, Any], given: dict[str, Any]) -> bool:
    if not saved.get("constants", {}).items() <= given.get("constants", {}).items():
        return False
    return all(saved.get(name) == given.get(name) for name in {*saved, *given} - _NOT_SAVED)


def _headers(database: pw.Database, run_id: int) -> list[str]:
    (details,) = database.execute_sql(
        f"SELECT details FROM hd_run WHERE id = {run_id:d}"
    ).fetchone()
    headers: list[str] = json.loads(details)["headers"]
    return headers if any(headers) else []
