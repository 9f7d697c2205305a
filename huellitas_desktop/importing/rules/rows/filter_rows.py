"""Rows that the user does not want."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.problems import FILTERED
from huellitas_desktop.importing.rule import Context, Rule, Stage, source_text
from huellitas_desktop.importing.rules.rows.bounds import Bounded
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.text import fold, tidy

_ACTIONS = {"drop": N_("Leave out rows"), "keep": N_("Keep only rows")}
_TESTS = {
    "contains": N_("contains"),
    "is": N_("is"),
    "starts": N_("starts with"),
    "empty": N_("is empty"),
}


def _filtered(batch: Batch, rule: Rule, action: str, found: Mask) -> Batch:
    unwanted = found if action == "drop" else ~found
    return batch.flag(FILTERED, unwanted, rule=str(rule.sentence(batch.kind)))


@dataclass(frozen=True)
class FilterRows(Rule):
    name = "filter-rows"
    stage = Stage.TEXT
    title = N_("Filter rows by text")
    template = N_("{action} where {source} {test} “{value}”")
    action: str = option(N_("Action"), Input.CHOICE, choices=_ACTIONS)
    source: str = option(N_("Where"), Input.SOURCE)
    test: str = option(N_("Condition"), Input.CHOICE, choices=_TESTS)
    value: str = option(N_("Text"), Input.TEXT, optional=True)

    def sentence(self, kind: Schema) -> Message:
        template = N_("{action} where {source} {test}") if self.test == "empty" else self.template
        return Message(template, **self.shown_options(kind))

    def complaint(self, kind: Schema) -> Message | None:
        missing = Message(N_("Fill in “{option}”."), option=Message(N_("Text")))
        return super().complaint(kind) or (None if self.value or self.test == "empty" else missing)

    def apply(self, batch: Batch, context: Context) -> Batch:
        text = col.map_distinct(source_text(batch, self.source), fold)
        value = "" if self.test == "empty" else fold(tidy(self.value))
        if self.test in ("is", "empty"):
            found = text == value
        else:
            found = (
                text.str.startswith(value)
                if self.test == "starts"
                else text.str.contains(value, regex=False)
            )
        return _filtered(batch, self, self.action, col.mask(found))


@dataclass(frozen=True)
class FilterRange(Bounded):
    name = "filter-range"
    stage = Stage.VALUES
    title = N_("Filter rows by amount or date")
    template = N_("{action} where {field} is {range}")
    action: str = option(N_("Action"), Input.CHOICE, choices=_ACTIONS)

    def apply(self, batch: Batch, context: Context) -> Batch:
        values = batch[self.field]
        found = col.filled(values) & ~self.outside(values, batch.kind)
        # A value that could not be read stays held: it might be one that is wanted.
        found = np.where(batch.faulty(self.field), self.action == "keep", found)
        return _filtered(batch, self, self.action, found)
