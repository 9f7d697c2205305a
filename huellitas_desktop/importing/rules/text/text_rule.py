"""The common form of rules that rewrite one field's text, value by value."""

from abc import abstractmethod
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import tidy


@dataclass(frozen=True)
class TextRule(Rule):
    stage = Stage.TEXT
    field: str = option(N_("Column"), Input.FIELD)

    @abstractmethod
    def rewrite(self, text: str) -> str:
        """Called once for each different value that is not empty."""

    def apply(self, batch: Batch, context: Context) -> Batch:
        text = batch[self.field]
        rewritten = col.map_distinct(text, lambda one: tidy(self.rewrite(one)), col.filled(text))
        return batch.change(self.field, rewritten)
