"""A file's bytes in compressed chunks: as they wait in memory, and as the database keeps them."""

import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import pyarrow as pa

from huellitas_desktop.base import threads

_CHUNK_BYTES = 4 << 20
_MOST_IN_MEMORY = 4  # chunks


class Chunk(NamedTuple):
    data: bytes
    size: int
    """Once unpacked."""


Content = bytes | Sequence[Chunk]


def pack(data: bytes) -> list[Chunk]:
    def one(start: int) -> Chunk:
        part = memoryview(data)[start : start + _CHUNK_BYTES]
        return Chunk(pa.compress(part, "zstd").to_pybytes(), len(part))

    return list(threads.mapped(one, range(0, len(data), _CHUNK_BYTES), workers=2))


def put_by(chunks: Sequence[Chunk]) -> Sequence[Chunk]:
    """Those of a large file wait on disk, unless it is full."""
    try:
        return chunks if len(chunks) <= _MOST_IN_MEMORY else _OnDisk(chunks)
    except OSError:
        return chunks


class _OnDisk(Sequence[Chunk]):
    def __init__(self, chunks: Sequence[Chunk]) -> None:
        self._file, self._turn = tempfile.TemporaryFile(buffering=0), threading.Lock()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._sizes = [chunk.size for chunk in chunks]
        self._starts = [0, *accumulate(len(chunk.data) for chunk in chunks)]
        self._file.writelines(chunk.data for chunk in chunks)
        if self._file.tell() != self._starts[-1]:
            raise OSError

    def __len__(self) -> int:
        return len(self._sizes)

    def __getitem__(self, item: Any) -> Any:
        if isinstance(at := range(len(self))[item], range):
            return [self[one] for one in at]
        with self._turn:
            self._file.seek(self._starts[at])
            return Chunk(self._file.read(self._starts[at + 1] - self._starts[at]), self._sizes[at])


def unpack(content: Content | Iterable[Chunk]) -> bytes:
    if isinstance(content, bytes):
        return content
    return b"".join(threads.mapped(_unpacked, content, workers=2))


def pieces(content: Content) -> Iterator[bytes]:
    """One chunk's bytes at a time. There is always a first."""
    if isinstance(content, bytes) or not content:
        return iter([unpack(content)])
    return map(_unpacked, content)


def size_of(content: Content) -> int:
    return len(content) if isinstance(content, bytes) else sum(chunk.size for chunk in content)


def _unpacked(chunk: Chunk) -> bytes:
    data: bytes = pa.decompress(*chunk, "zstd", asbytes=True)
    return data
