"""What each kind of row cannot do without."""

from dataclasses import dataclass

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage


def _lacks(batch: Batch, *names: str) -> Mask:
    """Where all these are empty. A cell that could not be read has its own problem already."""
    empty = ~batch.nowhere()
    for name in names:
        empty &= ~col.filled(batch[name]) & ~batch.faulty(name)
    return empty


@dataclass(frozen=True)
class OrderNeeds(Rule):
    name = "order-needs"
    stage = Stage.VALUES
    template = N_("Require an order or delivery note, an item and a quantity")

    def apply(self, batch: Batch, context: Context) -> Batch:
        batch = batch.flag(problem.MISSING_DOCUMENT, _lacks(batch, "order_id", "delivery_note"))
        batch = batch.flag(problem.MISSING_ITEM, _lacks(batch, "sku", "name"))
        return batch.flag(problem.MISSING, _lacks(batch, "quantity"), "quantity")


@dataclass(frozen=True)
class SaleNeeds(Rule):
    name = "sale-needs"
    stage = Stage.VALUES
    template = N_("Require an amount, and a number where the file numbers its sales")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if batch.provides("sale_id") and not batch.own_export:
            batch = batch.flag(problem.MISSING, _lacks(batch, "sale_id"), "sale_id")
        no_amount = _lacks(batch, "total", "quantity") | _lacks(batch, "total", "price")
        batch = batch.flag(problem.MISSING_AMOUNT, no_amount)
        return batch.flag(problem.UNDATED, _lacks(batch, "date"), "date")


@dataclass(frozen=True)
class ProductNeeds(Rule):
    name = "product-needs"
    stage = Stage.STORED
    template = N_("Require a name for a new product, or else take its description")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if not batch.provides("name"):
            batch = batch.change(
                "name",
                col.first_filled(batch["name"], col.emptied(batch["description"], ~batch.is_new)),
            )
        return batch.flag(problem.MISSING, batch.is_new & _lacks(batch, "name"), "name")
