"""Words that stand for no value."""

from dataclasses import dataclass

from huellitas_desktop.core import columns as col
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.rule import Context, Rule, Stage


@dataclass(frozen=True)
class EmptyWords(Rule):
    name = "empty-words"
    stage = Stage.TEXT
    words: tuple[str, ...]

    def sentence(self, kind: Kind) -> Message:
        return Message(N_("Treat as empty: {words}"), words=", ".join(self.words))

    def apply(self, batch: Batch, context: Context) -> Batch:
        words = [word.strip().lower() for word in self.words]
        for name in batch.columns:
            text = batch[name]
            batch = batch.change(name, col.emptied(text, col.mask(text.str.lower().isin(words))))
        return batch
