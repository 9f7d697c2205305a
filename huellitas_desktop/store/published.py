"""Which of a web shop's rows each product is."""

from collections.abc import Mapping
from dataclasses import asdict

import peewee as pw

from huellitas_desktop.core.publication import Remembered
from huellitas_desktop.store.models import Published


def by_site(database: pw.Database) -> dict[str, dict[str, Remembered]]:
    found: dict[str, dict[str, Remembered]] = {}
    for row in Published.select().order_by(Published.sku).dicts().execute(database):
        found.setdefault(row["site"], {})[row["sku"]] = Remembered(
            row["row_id"], row["name"], row["added"], row["withdrawn"]
        )
    return found


def save(database: pw.Database, site: str, memory: Mapping[str, Remembered]) -> None:
    Published.delete().where(Published.site == site).execute(database)
    rows = ({"site": site, "sku": sku, **asdict(one)} for sku, one in memory.items())
    for some in pw.chunked(rows, 500):
        Published.insert_many(some).execute(database)
