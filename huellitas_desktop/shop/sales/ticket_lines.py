"""Web-shop order exports, which write an order's own figures beside its lines."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.answers import NO_COLUMN
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.sales.problems import VOID_SALE
from huellitas_desktop.tables.question import Answer, Asked, Choice, Question, Topic
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import multiply, written
from huellitas_desktop.values.text import spelling

_OF_THE_TICKET = ("store", "date", "customer_id", "currency", "payment_method", "customer_type")


def _continues(batch: Batch) -> col.Mask:
    """Where a line has the same number as the one above it."""
    ids = col.emptied(batch["sale_id"], batch.aside)
    return col.filled(ids) & col.mask(ids == ids.shift())


@dataclass(frozen=True)
class TicketHeading(Rule):
    name = "ticket-heading"
    stage = Stage.TEXT
    for_own_exports = False
    template = N_("Give a ticket's undated lines the date, customer and payment of its first")

    def apply(self, batch: Batch, context: Context) -> Batch:
        undated = ~col.filled(batch["date"])
        if "date" not in batch.columns or not (later := _continues(batch) & undated).any():
            return batch
        first = np.maximum.accumulate(np.where(later, 0, np.arange(len(batch))))
        for name in _OF_THE_TICKET:
            above = col.spread(batch[name], first, batch.values.index)
            batch = batch.change(name, col.first_filled(batch[name], above))
        return batch


@dataclass(frozen=True)
class TicketTotals(Rule):
    name = "ticket-totals"
    stage = Stage.VALUES
    for_own_exports = False
    template = N_("Ask if the total is a whole ticket's rather than a line's")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if "total" not in batch.columns or "total" in context.recipe.columns:
            return batch
        later, total = _continues(batch), batch["total"]
        first = np.flatnonzero(~later[:-1] & later[1:])
        shared = col.filled(total)[first] & ~col.mask(total.shift(-1) != total)[first]
        product = multiply(batch["quantity"], batch["price"])
        # With no prices to compare, equal totals must be too many to be chance.
        larger = col.mask(total.abs() > product.abs()) | (~col.filled(product) & (len(first) > 2))
        telling = first[shared & larger[first]]
        if len(telling) > 0.8 * len(first):
            raise Asked(_question(batch, int(telling[0])))
        return batch


def _question(batch: Batch, row: int) -> Question:
    column = batch.columns["total"]
    sentence = N_(
        "“{column}” looks like the total of a whole ticket, not of each line: {value} on line "
        "{line}, whose ticket has more lines. Which is it?"
    )
    value = written(batch["total"], FieldType.MONEY).iloc[row]
    text = Message(
        sentence,
        column=batch.table.title(column),
        value=value,
        line=batch.table.places.shown(int(batch.lines[row])),
    )
    ticket = Choice(
        Message(N_("The ticket's: use quantity × price")), Answer("columns", NO_COLUMN, "total")
    )
    line = Choice(
        Message(N_("Each line's")), Answer("columns", batch.table.reference(column), "total")
    )
    return Question("ticket-total", Topic.VALUES, text, (ticket, line))


@dataclass(frozen=True)
class VoidSales(Rule):
    name = "void-sales"
    stage = Stage.VALUES
    template = N_("Point out sales marked as cancelled")

    def apply(self, batch: Batch, context: Context) -> Batch:
        for at, header in enumerate(batch.table.headers):
            if any(word in spelling(header) for word in ("status", "estado")):
                status = batch.table.text(at)
                void = col.matches(status, vocabulary("values")["void"])
                batch = batch.flag(VOID_SALE, void, status=status)
        return batch
