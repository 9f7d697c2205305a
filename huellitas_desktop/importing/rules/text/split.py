"""One column's text, in parts."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rule import Context, Rule, Stage, source_text
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col

_PARTS = {
    "1": N_("the first part"),
    "2": N_("the second part"),
    "3": N_("the third part"),
    "4": N_("the fourth part"),
    "last": N_("the last part"),
}


@dataclass(frozen=True)
class TakePart(Rule):
    name = "take-part"
    stage = Stage.TEXT
    title = N_("Take a part of a column")
    template = N_("{into} is {part} of {source}, split at “{separator}”")
    source: str = option(N_("From"), Input.SOURCE)
    separator: str = option(N_("Split at"), Input.TEXT)
    part: str = option(N_("Take"), Input.CHOICE, choices=_PARTS)
    into: str = option(N_("Into"), Input.FIELD)

    @property
    def writes(self) -> tuple[str, ...]:
        return (self.into,)

    def apply(self, batch: Batch, context: Context) -> Batch:
        def part(text: str) -> str:
            parts = text.split() if self.separator == " " else text.split(self.separator)
            chosen = (
                parts[-1:] if self.part == "last" else parts[int(self.part) - 1 : int(self.part)]
            )
            return "".join(chosen).strip()

        parts = col.map_distinct(source_text(batch, self.source), part)
        if self.source != self.into:
            parts = col.first_filled(parts, batch[self.into])
        return batch.change(self.into, parts)


@dataclass(frozen=True)
class Split(Rule):
    name = "split"
    stage = Stage.TEXT
    title = N_("Split a column in two")
    template = N_("Split {source} at “{separator}” into {first} and {rest}")
    source: str = option(N_("From"), Input.SOURCE)
    separator: str = option(N_("Split at"), Input.TEXT)
    first: str = option(N_("What comes before, into"), Input.FIELD)
    rest: str = option(N_("What comes after, into"), Input.FIELD)

    @property
    def writes(self) -> tuple[str, ...]:
        return self.first, self.rest

    def complaint(self, kind: Schema) -> Message | None:
        same = Message(N_("Choose two different columns.")) if self.first == self.rest else None
        return super().complaint(kind) or same

    def apply(self, batch: Batch, context: Context) -> Batch:
        text = source_text(batch, self.source)
        before = col.map_distinct(text, lambda one: one.partition(self.separator)[0].strip())
        after = col.map_distinct(text, lambda one: one.partition(self.separator)[2].strip())
        for name, parts in ((self.first, before), (self.rest, after)):
            kept = parts if name == self.source else col.first_filled(parts, batch[name])
            batch = batch.change(name, kept)
        return batch
