"""What a supplier's list, or a row under another name, may not change."""

from dataclasses import dataclass

from huellitas_desktop.values import columns as col
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.keys import LINKED
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage
from huellitas_desktop.values.text import tidy

_THEIRS = ("sku", "cost", "cost_currency", "price", "currency", "supplier")
"""The price can only have come from a markup rule, since the list's own feeds the cost."""


@dataclass(frozen=True)
class KeepOurs(Rule):
    name = "keep-ours"
    stage = Stage.STORED
    template = N_("Keep our own names, and take only costs from a supplier's list")

    def apply(self, batch: Batch, context: Context) -> Batch:
        supplier, ours = context.recipe.supplier, ~batch.is_new
        if supplier:
            names = [name for name in batch.kind.names if name not in _THEIRS]
            theirs = col.repeated(tidy(supplier), batch.values.index)
            batch = batch.change(
                "supplier", col.emptied(theirs, col.filled(batch.stored["supplier"]))
            )
        else:
            names, ours = ["name", "variant"], ours & col.mask(batch[LINKED])
            names += ["description"] * (not batch.provides("name"))
        for name in names:
            batch = batch.change(name, col.emptied(batch[name], ours))
        return batch
