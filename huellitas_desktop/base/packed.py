"""A file's bytes in compressed chunks: as they wait in memory, and as the database keeps them."""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

from huellitas_desktop.base import threads

_CHUNK_BYTES = 4 << 20


class Chunk(NamedTuple):
    data: bytes
    size: int
    """Once unpacked."""


def pack(data: bytes) -> list[Chunk]:
    def one(start: int) -> Chunk:
        part = memoryview(data)[start : start + _CHUNK_BYTES]
        return Chunk(pa.compress(part, "zstd").to_pybytes(), len(part))

    return list(threads.mapped(one, range(0, len(data), _CHUNK_BYTES), workers=2))


def unpack(chunks: Iterable[Chunk]) -> bytes:
    return b"".join(threads.mapped(lambda chunk: pa.decompress(*chunk, "zstd"), chunks, workers=2))
