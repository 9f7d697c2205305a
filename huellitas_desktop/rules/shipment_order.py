"""Shipments that come before their order."""

from dataclasses import dataclass

from huellitas_desktop.core import columns as col
from huellitas_desktop.core import problems
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import N_
from huellitas_desktop.core.rule import Context, Rule, Stage


@dataclass(frozen=True)
class ShipmentOrder(Rule):
    name = "shipment-order"
    stage = Stage.STORED  # one of the two dates may be in the database only
    template = N_("Hold a shipment dated before its order")

    def apply(self, batch: Batch, context: Context) -> Batch:
        ordered, shipped = batch.merged("order_date"), batch.merged("shipment_date")
        early = col.filled(shipped) & col.mask(shipped < ordered)
        cause = problems.SHIPPED_BEFORE_ORDER
        return batch.flag(cause, early, "shipment_date", ordered=ordered, shipped=shipped)
