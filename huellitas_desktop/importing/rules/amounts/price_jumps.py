"""Prices far from the stored ones."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import PRICE_JUMP
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import written

JUMP = 5
"""Below 10, so that a slip still shows in a price that also fell."""


def is_jump(old: Column, new: Column) -> Mask:
    return col.mask((new >= old * JUMP) | (new * JUMP <= old))


@dataclass(frozen=True)
class PriceJumps(Rule):
    name = "price-jumps"
    for_corrections = True
    stage = Stage.CHECKS
    template = N_("Point out prices that jump against the stored ones")

    def apply(self, batch: Batch, context: Context) -> Batch:
        for field in batch.kind.of_type(FieldType.MONEY):
            assert field.currency is not None
            old, new = batch.stored[field.name], batch[field.name]
            jumps = is_jump(old, new)
            jumps &= col.mask(batch.stored[field.currency] == batch[field.currency])
            if field.name == "price" and "price_estimated" in batch.kind.names:
                jumps &= ~col.mask(batch.stored["price_estimated"] == 1)
            before, after = written(old, field.type), written(new, field.type)
            batch = batch.flag(PRICE_JUMP, jumps, field.name, old=before, new=after)
        return batch
