"""A JSON list of objects, one on each line."""

import json
from collections.abc import Iterable
from typing import BinaryIO

import pandas as pd

from huellitas_desktop.tables.schema import Field, FieldSet
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.numbers import written


def write(file: BinaryIO, kind: FieldSet, chunks: Iterable[pd.DataFrame]) -> None:
    file.write(b"[")
    before = "\n"
    for rows in chunks:
        if len(rows):
            pairs = col.joined([_pairs(rows[field.name], field) for field in kind.fields], ", ")
            file.write((before + ",\n".join(f"{{{row}}}" for row in pairs.tolist())).encode())
            before = ",\n"
    file.write(b"\n]\n")


def _pairs(values: Column, field: Field) -> Column:
    """Numbers are written from their digits, so that no float rounds them."""

    def pair(text: str) -> str:
        value = text if field.type.is_integer else json.dumps(text, ensure_ascii=False)
        return f'"{field.name}": {value if text else "null"}'

    return col.map_distinct(written(values, field.type), pair)
