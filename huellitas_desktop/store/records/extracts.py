"""What was read from a PDF or from pictures, kept beside the original so that it is read once."""

from collections.abc import Sequence

import msgspec
import peewee as pw

from huellitas_desktop.base.packed import pack
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.store.records import originals
from huellitas_desktop.tables.pages import Layout, Page, Printed


def keep(
    database: pw.Database,
    source_hash: str,
    edges: Sequence[float],
    found: Printed,
    progress: Progress,
) -> None:
    for name, part in (
        (f"{source_hash} pages", found.pages),
        (_name(source_hash, edges), found.layout),
    ):
        originals.keep(database, name, pack(msgspec.msgpack.encode(part)), progress)


def pages(database: pw.Database, source_hash: str) -> tuple[Page, ...]:
    """None, of a file that was never loaded or has no pages."""
    data = originals.fetch(database, f"{source_hash} pages")
    return msgspec.msgpack.decode(data, type=tuple[Page, ...]) if data else ()


def printed(database: pw.Database, source_hash: str, edges: Sequence[float]) -> Printed | None:
    """As it was laid out when it was first loaded with these edges between its columns."""
    data = originals.fetch(database, _name(source_hash, edges))
    return (
        Printed(pages(database, source_hash), msgspec.msgpack.decode(data, type=Layout))
        if data
        else None
    )


def _name(source_hash: str, edges: Sequence[float]) -> str:
    return " ".join((source_hash, "cells", *(f"{edge:g}" for edge in edges)))
