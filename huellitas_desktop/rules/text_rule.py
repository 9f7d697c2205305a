"""The common form of rules that rewrite one field's text, value by value."""

from abc import abstractmethod
from dataclasses import dataclass

from huellitas_desktop.core import columns as col
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import Message
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.rule import Context, Rule, Stage


@dataclass(frozen=True)
class TextRule(Rule):
    stage = Stage.TEXT
    for_own_exports = False
    field: str

    @property
    @abstractmethod
    def template(self) -> str:
        """The rule's sentence, with a place for {field}."""

    @abstractmethod
    def rewrite(self, text: str) -> str:
        """Called once for each different value that is not empty."""

    def sentence(self, kind: Kind) -> Message:
        return Message(self.template, field=kind[self.field].label)

    def apply(self, batch: Batch, context: Context) -> Batch:
        text = batch[self.field]
        return batch.change(self.field, col.map_distinct(text, self.rewrite, col.filled(text)))
