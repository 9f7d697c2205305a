"""The cache's files. One that is missing, damaged or cannot be written only costs time."""

import hashlib
import os
import uuid
import zlib
from collections.abc import Container
from contextlib import suppress
from functools import partial
from pathlib import Path

import pyarrow as pa

from huellitas_desktop.base.home import PRIVATE_FILE, make_private_folder

_CHECK_BYTES = 4


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def read(path: Path) -> pa.Table | None:
    try:
        content = memoryview(path.read_bytes())
    except OSError:
        return None
    body, check = content[:-_CHECK_BYTES], content[-_CHECK_BYTES:]
    return pa.ipc.open_stream(body).read_all() if body and _check(body) == check else None


def write(path: Path, table: pa.Table) -> None:
    sink, unfinished = pa.BufferOutputStream(), path.with_name(uuid.uuid4().hex)
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write_table(table)
    body = memoryview(sink.getvalue())
    try:
        make_private_folder(path.parent)
        with open(unfinished, "xb", opener=partial(os.open, mode=PRIVATE_FILE)) as file:
            file.writelines([body, _check(body)])
        unfinished.replace(path)
    except OSError:
        with suppress(OSError):
            unfinished.unlink()


def keep_only(folder: Path, names: Container[str]) -> None:
    with suppress(OSError):
        for path in folder.iterdir():
            if path.name not in names:
                with suppress(OSError):
                    path.unlink()


def _check(body: memoryview) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECK_BYTES)
