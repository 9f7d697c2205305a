"""Imported files, kept once each so that any counter can trace a value to its text."""

import peewee as pw
import pyarrow as pa

from huellitas_desktop.core.progress import Progress
from huellitas_desktop.store.models import OriginalChunk

_CHUNK_BYTES = 4 << 20


def keep(database: pw.Database, source_hash: str, data: bytes, progress: Progress) -> None:
    if OriginalChunk.select().where(OriginalChunk.source_hash == source_hash).exists(database):
        return
    for position, start in enumerate(range(0, len(data), _CHUNK_BYTES)):
        progress.check()
        chunk = data[start : start + _CHUNK_BYTES]
        packed = pa.compress(chunk, "zstd", asbytes=True)
        OriginalChunk.insert(
            source_hash=source_hash, position=position, size=len(chunk), data=packed
        ).execute(database)


def fetch(database: pw.Database, source_hash: str) -> bytes:
    chunks = OriginalChunk.select(OriginalChunk.data, OriginalChunk.size)
    chunks = chunks.where(OriginalChunk.source_hash == source_hash).order_by(OriginalChunk.position)
    return b"".join(
        pa.decompress(data, size, "zstd", asbytes=True)
        for data, size in chunks.tuples().execute(database)
    )
