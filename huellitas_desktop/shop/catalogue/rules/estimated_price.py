"""Estimated prices against real ones."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col


@dataclass(frozen=True)
class EstimatesYield(Rule):
    name = "estimates-yield"
    stage = Stage.STORED
    template = N_("Never replace a real price with an estimate")

    def apply(self, batch: Batch, context: Context) -> Batch:
        stored = batch.stored
        has_real_price = col.filled(stored["price"]) & col.mask(stored["price_estimated"] == 0)
        needless = has_real_price & col.mask(batch["price_estimated"] == 1)
        batch = batch.change("price", col.emptied(batch["price"], needless))
        batch = batch.with_values("currency", col.emptied(batch["currency"], needless))
        marks = col.emptied(batch["price_estimated"].fillna(0), ~col.filled(batch["price"]))
        return batch.with_values("price_estimated", marks)
