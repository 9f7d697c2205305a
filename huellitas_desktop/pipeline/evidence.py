"""A value that shows which way a file writes its numbers or its dates."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.columns import Column, Mask
from huellitas_desktop.core.text import shorten

Way = TypeVar("Way")


@dataclass(frozen=True)
class Example:
    line: int
    value: str
    column: str

    @classmethod
    def first(cls, text: Column, where: Mask, column: str) -> "Example":
        at = int(np.argmax(where))
        return cls(int(text.index[at]), shorten(text.iloc[at]), column)


def column_title(batch: Batch, name: str) -> str:
    if name in batch.columns:
        return batch.table.title(batch.columns[name])
    return str(batch.kind[name].label)


def evidence_in(text: Column, settled: dict[Way, Mask], column: str) -> dict[Way, Example]:
    return {way: Example.first(text, rows, column) for way, rows in settled.items() if rows.any()}


def pooled(evidence: Iterable[dict[Way, Example]]) -> dict[Way, Example]:
    return {way: example for found in reversed(list(evidence)) for way, example in found.items()}


def unmapped_columns(batch: Batch) -> list[int]:
    return [at for at in batch.table.visible_columns if at not in batch.columns.values()]
