"""A connection to the web shop's database."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg.sql import SQL, Identifier

from huellitas_desktop.core.address import Server
from huellitas_desktop.core.errors import Failure
from huellitas_desktop.core.i18n import N_, Message, _
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.text import shorten
from huellitas_desktop.destinations.webshop.layout import CATEGORY_ID, ID, PASSWORD, Layout
from huellitas_desktop.destinations.webshop.statements import Step
from huellitas_desktop.store.connection import failure, server_parameters

_AT_ONCE = 200
_PUBLISHING = int.from_bytes(b"hd:shop")
_NOT_TAKEN = N_("The web shop did not take the rows, and nothing was changed there: {reason}")


@dataclass(frozen=True)
class Site:
    connection: psycopg.Connection[Any]

    def take_turn(self) -> None:
        """Until the transaction ends, nobody else publishes here."""
        self.connection.execute("SET LOCAL lock_timeout = '15s'")
        self.connection.execute("SELECT pg_advisory_xact_lock(%s)", [_PUBLISHING])

    def rows(self, layout: Layout, kind: str) -> dict[int, dict[str, Any]]:
        table = layout.table(kind)
        names = [name for name in table.columns if name != PASSWORD and " " not in name]
        columns = SQL(", ").join(Identifier(table.columns[name].name) for name in names)
        statement = SQL("SELECT {} FROM {}").format(columns, Identifier(table.name))
        found = [dict(zip(names, row, strict=True)) for row in self.connection.execute(statement)]
        if kind == "products" and layout.refers_to_categories:
            categories = self.rows(layout, "categories")
            for row in found:
                row["category"] = categories.get(row[CATEGORY_ID], {}).get("name")
        return {row[ID]: row for row in sorted(found, key=lambda row: row[ID])}

    def write(self, steps: Sequence[Step], progress: Progress) -> dict[str, int]:
        """Returns the ids of the added products. Many statements go in each round trip."""
        new_ids = {}
        for start in range(0, len(steps), _AT_ONCE):
            progress.step(_("Publishing"), start / len(steps))
            some = steps[start : start + _AT_ONCE]
            cursor = self.connection.execute(";".join(text for _entry, text in some).encode())
            for entry, _text in some:
                added = cursor.fetchone() if entry else None
                if entry and added is None:
                    reason = Message(N_("“{key}” has just been added there."), key=entry.key)
                    raise Failure("shop-refused", Message(_NOT_TAKEN, reason=reason))
                if entry and added and entry.kind == "products":
                    new_ids[entry.key] = added[0]
                cursor.nextset()
        return new_ids


@contextmanager
def open_site(address: Server) -> Iterator[Site]:
    """One transaction, which is rolled back unless it is committed."""
    try:
        connection = psycopg.connect(**server_parameters(address), client_encoding="utf8")
        try:
            yield Site(connection)
        finally:
            connection.close()
    except (psycopg.IntegrityError, psycopg.DataError, psycopg.ProgrammingError) as error:
        reason = shorten(error.diag.message_primary or type(error).__name__, 200)
        raise Failure("shop-refused", Message(_NOT_TAKEN, reason=reason)) from None
    except psycopg.Error as error:
        raise failure(address, error) from None
