"""Shipments that come before their order."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.purchasing.problems import SHIPPED_BEFORE_ORDER
from huellitas_desktop.values import columns as col


@dataclass(frozen=True)
class ShipmentOrder(Rule):
    name = "shipment-order"
    for_corrections = True
    stage = Stage.STORED  # one of the two dates may be in the database only
    template = N_("Hold a shipment dated before its order")

    def apply(self, batch: Batch, context: Context) -> Batch:
        ordered, shipped = batch.merged("order_date"), batch.merged("shipment_date")
        early = col.filled(shipped) & col.mask(shipped < ordered)
        cause = SHIPPED_BEFORE_ORDER
        return batch.flag(cause, early, "shipment_date", ordered=ordered, shipped=shipped)
