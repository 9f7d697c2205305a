"""Words that stand for no value."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import tidy


@dataclass(frozen=True)
class EmptyWords(Rule):
    name = "empty-words"
    stage = Stage.TEXT
    title = N_("Treat words as empty")
    template = N_("Treat as empty: {words}")
    words: tuple[str, ...] = option(N_("Words"), Input.LIST)
    field: str = option(N_("Only in"), Input.FIELD, optional=True)

    def sentence(self, kind: Schema) -> Message:
        template = N_("Treat as empty in {field}: {words}") if self.field else self.template
        return Message(template, **self.shown_options(kind))

    def apply(self, batch: Batch, context: Context) -> Batch:
        wanted = [tidy(word).lower() for word in self.words]
        for name in [self.field] if self.field else batch.columns:
            text = batch[name]
            batch = batch.change(name, col.emptied(text, col.mask(text.str.lower().isin(wanted))))
        return batch
