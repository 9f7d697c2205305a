"""The day on which stock was counted."""

from dataclasses import dataclass

from huellitas_desktop.values import columns as col
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage


@dataclass(frozen=True)
class StockCount(Rule):
    name = "stock-count"
    stage = Stage.STORED
    template = N_("Date a new stock figure today, unless the file dates it")

    def apply(self, batch: Batch, context: Context) -> Batch:
        counted = col.filled(batch["stock"])
        is_new_count = counted & col.differs(batch.stored["stock"], batch["stock"])
        today = col.repeated(context.today.isoformat(), batch.values.index)
        dates = col.emptied(batch["counted_on"], ~counted)
        return batch.change(
            "counted_on", col.first_filled(dates, col.emptied(today, ~is_new_count))
        )
