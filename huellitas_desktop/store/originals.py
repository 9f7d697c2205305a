"""Imported files, kept once each so that any counter can trace a value to its text."""

from collections.abc import Sequence

import peewee as pw

from huellitas_desktop.core.packed import Chunk, unpack
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.store.models import OriginalChunk


def keep(
    database: pw.Database, source_hash: str, chunks: Sequence[Chunk], progress: Progress
) -> None:
    if OriginalChunk.select().where(OriginalChunk.source_hash == source_hash).exists(database):
        return
    for position, chunk in enumerate(chunks):
        progress.check()
        OriginalChunk.insert(source_hash=source_hash, position=position, **chunk._asdict()).execute(
            database
        )


def fetch(database: pw.Database, source_hash: str) -> bytes:
    chunks = OriginalChunk.select(OriginalChunk.data, OriginalChunk.size)
    chunks = chunks.where(OriginalChunk.source_hash == source_hash).order_by(OriginalChunk.position)
    return unpack(map(Chunk._make, chunks.tuples().execute(database)))
