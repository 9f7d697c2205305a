"""What a sale line cannot do without, and its time of day."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import MISSING, UNDATED
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.sales.problems import MISSING_AMOUNT, NOT_A_TIME
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.dates import read_times
from huellitas_desktop.values.numbers import EMPTY


@dataclass(frozen=True)
class SaleNeeds(Rule):
    name = "sale-needs"
    stage = Stage.VALUES
    template = N_("Require an amount, and a number where the file numbers its sales")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if batch.provides("sale_id") and not batch.own_export:
            batch = batch.flag(MISSING, batch.lacks("sale_id"), "sale_id")
        no_amount = batch.lacks("total", "quantity") | batch.lacks("total", "price")
        batch = batch.flag(MISSING_AMOUNT, no_amount)
        return batch.flag(UNDATED, batch.lacks("date"), "date")


@dataclass(frozen=True)
class SaleTimes(Rule):
    """The time only places a sale before or after a count, so a bad one holds no row."""

    name = "sale-times"
    stage = Stage.TEXT
    template = N_("Read each sale's time, from its own column or from its date")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if batch.has_text("time"):
            times = read_times(batch["time"])
            unread = ~col.filled(times) & ~col.matches(batch["time"], EMPTY)
            return batch.flag(NOT_A_TIME, unread, "time").with_values("time", times)
        if not col.matches(batch["date"], ":").any():
            return batch
        times = read_times(batch["date"])
        return batch.with_values("time", col.emptied(times, col.mask(times == "00:00:00")))
