"""Saved recipes, which every counter on the database shares."""

import json
from typing import Any

import peewee as pw

from huellitas_desktop.store.models import SavedRecipe


def everything(database: pw.Database) -> list[dict[str, Any]]:
    query = SavedRecipe.select(SavedRecipe.document).order_by(SavedRecipe.name)
    return [json.loads(document) for (document,) in query.tuples().execute(database)]


def save(database: pw.Database, name: str, document: dict[str, Any]) -> None:
    with database.atomic():
        delete(database, name)
        SavedRecipe.insert(name=name, document=json.dumps(document)).execute(database)


def delete(database: pw.Database, name: str) -> None:
    SavedRecipe.delete().where(SavedRecipe.name == name).execute(database)
