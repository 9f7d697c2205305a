"""Catalogue prices that are no prices."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import NEGATIVE_PRICE, ZERO_PRICE
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType


@dataclass(frozen=True)
class RealPrices(Rule):
    name = "real-prices"
    stage = Stage.VALUES
    template = N_("Take a price of 0 as no price, and hold a negative one")

    def apply(self, batch: Batch, context: Context) -> Batch:
        for field in batch.kind.of_type(FieldType.MONEY):
            amount = batch[field.name]
            zero = col.mask(amount == 0)
            batch = batch.flag(NEGATIVE_PRICE, col.mask(amount < 0), field.name)
            batch = batch.flag(ZERO_PRICE, zero, field.name)
            batch = batch.change(field.name, col.emptied(amount, zero))
            if field.currency:
                batch = batch.with_values(field.currency, col.emptied(batch[field.currency], zero))
        return batch
