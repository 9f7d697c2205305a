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
from huellitas_desktop.values.columns import Column, Integers, Mask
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


def first_different(text: Column, where: Mask) -> Integers:
    """The positions of a few different values, to show what each answer makes of them."""
    rows = np.flatnonzero(where)[:200]
    return np.asarray(rows[~text.iloc[rows].duplicated().to_numpy()][:3])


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
