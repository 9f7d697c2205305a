"""A value that shows which way a file writes its numbers or its dates."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.answers import Answers
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import THIN_EVIDENCE
from huellitas_desktop.tables.places import Places
from huellitas_desktop.tables.question import Question
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.text import shorten

Way = TypeVar("Way")


@dataclass(frozen=True)
class Example:
    line: str
    value: str
    column: str

    @classmethod
    def first(cls, text: Column, where: Mask, column: str, places: Places) -> "Example":
        at = int(np.argmax(where))
        return cls(places.shown(int(text.index[at])), shorten(text.iloc[at]), column)


def column_title(batch: Batch, name: str) -> str:
    if name in batch.columns and not batch.own_export:
        return batch.table.title(batch.columns[name])
    return str(batch.kind[name].label)


def typed_by_user(batch: Batch, name: str, recipe: Answers) -> Mask:
    """In a cell, or once for every row. It says nothing about how the file is written."""
    return batch.is_edited(name) | (name in recipe.constants)


def evidence_in(
    text: Column, settled: dict[Way, Mask], column: str, places: Places
) -> dict[Way, Example]:
    return {
        way: Example.first(text, rows, column, places)
        for way, rows in settled.items()
        if rows.any()
    }


def pooled(evidence: Iterable[dict[Way, Example]]) -> dict[Way, Example]:
    return {way: example for found in reversed(list(evidence)) for way, example in found.items()}


def unmapped_columns(batch: Batch) -> list[int]:
    return [at for at in batch.table.visible_columns if at not in batch.columns.values()]


def contradiction(question: Question, example: Example) -> Question:
    sentence = N_(
        "In “{column}”, {value} (line {line}) is not written the way that the saved recipe "
        "expects. Which is right for this file?"
    )
    return replace(question, text=Message(sentence, **vars(example)))


def point_out_thin(batch: Batch, name: str, evidence: Mask, decided: Mask) -> Batch:
    """One value that settles many others may itself be a slip."""
    thin = evidence.sum() == 1 and decided.sum() >= 10
    return batch.flag(THIN_EVIDENCE, evidence & thin, name, count=str(decided.sum()))
