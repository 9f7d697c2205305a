"""Amounts that would change currency without anyone having said so."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import STORED_CURRENCY
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType


@dataclass(frozen=True)
class StoredCurrency(Rule):
    name = "stored-currency"
    stage = Stage.STORED
    template = N_("Hold an amount that may not be in the stored currency")

    def apply(self, batch: Batch, context: Context) -> Batch:
        for field in batch.kind.of_type(FieldType.MONEY):
            if field.currency is None:
                continue
            stored, new = batch.stored[field.currency], batch[field.currency]
            other = col.filled(stored) & col.filled(new) & col.mask(stored != new) & ~batch.held
            given = col.filled(batch[field.name])
            unsaid = given & batch.is_assumed(field.currency)
            left_behind = ~given & col.filled(batch.stored[field.name])
            where = other & (unsaid | left_behind)
            batch = batch.flag(STORED_CURRENCY, where, field.name, stored=stored, new=new)
        return batch
