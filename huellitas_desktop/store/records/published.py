"""Which of a web shop's rows each product is, and what was last published to it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
import peewee as pw

from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.store.records.models import Published, PublishedUser
from huellitas_desktop.values import columns as col

Sent = Mapping[str, str]
"""By field, our values as they were when last published."""


@dataclass(frozen=True)
class Remembered:
    """A product's row in the web shop."""

    row_id: int
    name: str
    added: bool
    withdrawn: bool = False
    sent: Sent | None = None


def by_site(database: pw.Database) -> dict[str, dict[str, Remembered]]:
    found: dict[str, dict[str, Remembered]] = {}
    names = ("site", "sku", "row_id", "name", "added", "withdrawn", "sent")
    stored = col.sorted_by(bulk.select(database, Published, names), ["sku"])
    for site, sku, row_id, name, added, withdrawn, sent in stored.to_numpy().tolist():
        found.setdefault(site, {})[sku] = Remembered(
            row_id, name, bool(added), bool(withdrawn), json.loads(sent) if sent else None
        )
    return found


def save(database: pw.Database, site: str, memory: Mapping[str, Remembered]) -> None:
    known = memory.values()
    columns = {
        "sku": col.texts(memory),
        "name": col.texts(one.name for one in known),
        "sent": col.texts("" if one.sent is None else json.dumps(one.sent) for one in known),
        "row_id": np.array([one.row_id for one in known], dtype=np.int64),
        "added": np.array([one.added for one in known], dtype=np.int64),
        "withdrawn": np.array([one.withdrawn for one in known], dtype=np.int64),
    }
    _replace(database, Published, site, pd.DataFrame(columns))


def users(database: pw.Database, site: str) -> dict[str, Sent]:
    query = PublishedUser.select().where(PublishedUser.site == site)
    return {row["email"]: json.loads(row["sent"]) for row in query.dicts().execute(database)}


def save_users(database: pw.Database, site: str, memory: Mapping[str, Sent]) -> None:
    columns = {"email": col.texts(memory), "sent": col.texts(map(json.dumps, memory.values()))}
    _replace(database, PublishedUser, site, pd.DataFrame(columns))


def _replace(
    database: pw.Database, model: type[Published | PublishedUser], site: str, rows: pd.DataFrame
) -> None:
    model.delete().where(model.site == site).execute(database)
    bulk.insert(database, table_name(model), rows.assign(site=col.repeated(site, rows.index)))
