"""Saved recipes, which every counter on the database shares."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import peewee as pw

from huellitas_desktop.store.records.models import RecipeChange, RecipeRecord


def everything(database: pw.Database) -> list[dict[str, Any]]:
    query = RecipeRecord.select(RecipeRecord.document).order_by(RecipeRecord.name)
    return [json.loads(document) for (document,) in query.tuples().execute(database)]


def save(database: pw.Database, name: str, document: dict[str, Any]) -> None:
    with database.atomic():
        delete(database, name)
        RecipeRecord.insert(name=name, document=json.dumps(document)).execute(database)


def delete(database: pw.Database, name: str) -> None:
    RecipeRecord.delete().where(RecipeRecord.name == name).execute(database)


Document = dict[str, Any]


class Change(NamedTuple):
    run_id: int
    old: Document | None
    new: Document


def note_change(database: pw.Database, change: Change) -> None:
    old = change.old and json.dumps(change.old)
    RecipeChange.insert(run_id=change.run_id, old=old, new=json.dumps(change.new)).execute(database)


def changes(database: pw.Database) -> list[Change]:
    """Those made by the loads in force, oldest first."""
    query = RecipeChange.select().order_by(RecipeChange.run_id).dicts()
    return [
        Change(row["run_id"], row["old"] and json.loads(row["old"]), json.loads(row["new"]))
        for row in query.execute(database)
    ]


def forget_changes(database: pw.Database, run_ids: Sequence[int]) -> None:
    RecipeChange.delete().where(RecipeChange.run_id.in_(run_ids)).execute(database)
