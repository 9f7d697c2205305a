"""Brings a database to today's schema, step by step.

A step is a module with `up(database)`. It never imports the models, which move on without it.
"""

from collections.abc import Callable

import peewee as pw

from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.store.migrations import (
    m0001_first_tables,
    m0002_what_came_when,
    m0003_the_shop,
    m0004_line_details,
    m0005_terms_and_prices,
    m0006_the_counter,
    m0007_stamps,
)
from huellitas_desktop.store.records.models import SchemaVersion

STEPS: list[Callable[[pw.Database], None]] = [
    m0001_first_tables.up,
    m0002_what_came_when.up,
    m0003_the_shop.up,
    m0004_line_details.up,
    m0005_terms_and_prices.up,
    m0006_the_counter.up,
    m0007_stamps.up,
]


def version_of(database: pw.Database) -> int:
    """How many steps the database has had. One from a newer release is refused."""
    if not database.table_exists(table_name(SchemaVersion)):
        return 0
    version = int(SchemaVersion.select(pw.fn.MAX(SchemaVersion.version)).scalar(database) or 0)
    if version > len(STEPS):
        sentence = N_(
            "This database was last used by a newer Huellitas Desktop, and was left untouched. "
            "Update the program on this computer."
        )
        raise Failure("newer-database", Message(sentence))
    return version


def migrate(database: pw.Database, up_to: int | None = None) -> None:
    """The caller holds the writer lock."""
    done = version_of(database)
    for version, step in enumerate(STEPS[done:up_to], done + 1):
        with database.atomic():
            step(database)
            SchemaVersion.insert(version=version).execute(database)
