"""The cells that the user typed, and the rows that the user left out."""

from dataclasses import dataclass, replace

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import LEFT_OUT
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import tidy


@dataclass(frozen=True)
class HandEdits(Rule):
    name = "hand-edits"
    stage = Stage.TEXT
    template = N_("Corrections made by hand")

    def apply(self, batch: Batch, context: Context) -> Batch:
        index, edits = batch.values.index, context.recipe.edits
        for name in dict.fromkeys(edit.field for edit in edits):
            typed = {edit.line: tidy(edit.text) for edit in edits if edit.field == name}
            edited = index.isin(list(typed))
            text = col.texts(typed.values(), list(typed)).reindex(index)
            batch = batch.change(name, batch[name].mask(edited, text))
            original = batch.original.get(name, batch[name]).mask(edited, text)
            batch = replace(
                batch,
                edited={**batch.edited, name: edited},
                original=batch.original.assign(**{name: original}),
            )
        return batch.flag(LEFT_OUT, index.isin(context.recipe.left_out))
