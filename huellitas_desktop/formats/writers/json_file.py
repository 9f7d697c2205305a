"""A JSON list of objects, one on each line."""

import json
from collections.abc import Iterable
from functools import partial
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from huellitas_desktop.base import threads
from huellitas_desktop.tables.schema import Field, FieldSet
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.numbers import written


def write(file: BinaryIO, kind: FieldSet, chunks: Iterable[pd.DataFrame]) -> None:
    file.write(b"[")
    skipped = len(",")  # before the first object
    for objects in threads.mapped(partial(_objects, kind), filter(len, chunks)):
        file.write(objects[skipped:])
        skipped = 0
    file.write(b"\n]\n")


def _objects(kind: FieldSet, rows: pd.DataFrame) -> pa.Buffer:
    parts: list[Column] = []
    for field in kind.fields:
        name = (", " if parts else ",\n{") + f'"{field.name}": '
        parts += [col.repeated(name, rows.index), _values(rows[field.name], field)]
    return col.all_joined(parts, "", "}")


def _values(values: Column, field: Field) -> Column:
    """Numbers are written from their digits, so that no float rounds them."""
    text = written(values, field.type)
    if not field.type.is_integer:
        escaped = col.map_distinct(text, _escaped, col.matches(text, r'["\\\x00-\x1f]'))
        quote = col.repeated('"', text.index)
        text = col.joined([quote, escaped, quote], "")
    return col.texts(pc.if_else(col.filled(values), col.arrow(text), "null"))


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]
