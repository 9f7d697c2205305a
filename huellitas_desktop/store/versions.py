"""Every state that a row has been in: the stored one, and those in the journal."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import peewee as pw

from huellitas_desktop.core import columns as col
from huellitas_desktop.core import keys
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.numbers import written
from huellitas_desktop.store import bulk
from huellitas_desktop.store.models import journal_of, rows_of


@dataclass(frozen=True)
class Version:
    key: str
    title: str
    """The key as people read it."""
    run_id: int
    line: int
    replaced_by: int | None
    values: dict[str, str]
    """As an export writes them."""


def of_key(database: pw.Database, kind: Kind, key: str) -> list[Version]:
    """Oldest first."""
    found = _versions(database, kind, f"WHERE {keys.KEY} = {database.param}", [key])
    return sorted(found, key=lambda version: version.run_id)


def beside_key(database: pw.Database, kind: Kind, key: str) -> list[Version]:
    """Of every occurrence of a line's item in its document."""
    base = key.rpartition(keys.SEPARATOR)[0]
    where = f"WHERE {keys.KEY} > {database.param} AND {keys.KEY} < {database.param}"
    return _versions(database, kind, where, keys.bounds_under(base))


def keys_titled(database: pw.Database, kind: Kind, title: str) -> list[str]:
    """The keys that people read so. Those that differ only in case count if no other does."""
    parts = title.split(" / ")
    endings = [" / ".join(parts[at:]) for at in range(len(parts))]
    names = dict.fromkeys((*kind.key, "sku", "name") if kind.has_lines else kind.key[-1:])
    places = ", ".join([f"LOWER({database.param})"] * len(endings))
    where = " OR ".join(f'LOWER(CAST("{name}" AS TEXT)) IN ({places})' for name in names)
    frames = _frames(database, kind, f"WHERE {where}", endings * len(names))
    found = pd.concat(frames, ignore_index=True)
    titles = keys.describe(kind, found)
    same = col.mask(titles == title)
    if not same.any():
        same = col.mask(col.map_distinct(titles, keys.plain_name) == keys.plain_name(title))
    return sorted(set(found[keys.KEY][same].tolist()))


def _frames(
    database: pw.Database, kind: Kind, where: str, values: Sequence[Any]
) -> list[pd.DataFrame]:
    names = [keys.KEY, "run_id", "line", *kind.names]
    stored = bulk.select(database, rows_of(kind), names, where, values)
    return [
        bulk.select(database, journal_of(kind), [*names, "replaced_by"], where, values),
        stored.assign(replaced_by=col.no_integers(stored.index)),
    ]


def _versions(
    database: pw.Database, kind: Kind, where: str, values: Sequence[Any]
) -> list[Version]:
    found = pd.concat(_frames(database, kind, where, values), ignore_index=True)
    texts = {field.name: written(found[field.name], field.type).tolist() for field in kind.fields}
    titles = keys.describe(kind, found).tolist()
    stamps = found[[keys.KEY, "run_id", "line", "replaced_by"]].fillna({"replaced_by": 0})
    return [
        Version(key, titles[at], run, line, by or None, {name: texts[name][at] for name in texts})
        for at, (key, run, line, by) in enumerate(stamps.to_numpy().tolist())
    ]
