"""The ways in which a column of discounts can be read, and what each makes of the lines."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.answers import Discounts
from huellitas_desktop.importing.batch import Batch, RowFacts
from huellitas_desktop.importing.lexicon import has_word_of, without_currency
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.lines.money.exact import CENT, fine, in_cents, quantities
from huellitas_desktop.shop.lines.tickets import Tickets
from huellitas_desktop.tables.question import Answer, Choice, Question, Topic
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display, percentages
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import UNIT, FieldType

_LABELS = {
    Discounts.LINE: N_("An amount off the line"),
    Discounts.PERCENT: N_("A percentage"),
    Discounts.UNIT: N_("An amount off each unit"),
    Discounts.TICKET: N_("An amount off the whole ticket"),
    Discounts.INCLUDED: N_("It is off the prices already"),
}
_IN_TURN = r"^\d+([.,]\d+)? ?%?( ?\+ ?\d+([.,]\d+)? ?%?)+$"


@dataclass(frozen=True, eq=False)
class Percentages(RowFacts):
    """Where a discount's own cell says that it is one."""

    marked: Column


@dataclass(frozen=True)
class PercentSigns(Rule):
    name = "percent-signs"
    stage = Stage.TEXT
    for_own_exports = False
    template = N_("Read discounts such as 10% and 10+5 as percentages")

    def apply(self, batch: Batch, context: Context) -> Batch:
        text = batch["discount"]
        if (
            not batch.has_text("discount")
            or not (marked := col.matches(text, f"%|{_IN_TURN}")).any()
        ):
            return batch
        batch = batch.with_values("discount", col.map_distinct(text, _one_percentage, marked))
        return batch.with_fact(Percentages(pd.Series(marked, text.index)))


def _one_percentage(text: str) -> str:
    if not re.fullmatch(_IN_TURN, text):
        return text.replace("%", "").strip()
    left = percentages.less(re.sub(r"[ %]", "", text).replace(",", "."))
    return f"{float(100 * (1 - left)):.6f}".replace(".", "," if "," in text else ".")


def totals_if(
    reading: Discounts, batch: Batch, gross: Column, tickets: Tickets, stated: Column | None
) -> Column:
    """The lines' totals. `stated` has each line's ticket's, if the file gives them."""
    given, sign = batch["discount"].fillna(0), np.where(col.mask(gross < 0), -1, 1)
    # Some programs write every discount as a negative figure.
    flip = -1 if not col.mask((given > 0) & (gross > 0)).any() else 1
    amounts = (given * flip).where(sign > 0, -given.abs())
    if reading is Discounts.INCLUDED:
        return gross
    if reading is Discounts.LINE:
        return gross - amounts
    if reading is Discounts.TICKET:
        return gross - tickets.shared_out(tickets.stated(amounts), gross)
    if reading is Discounts.DIFFERENCE:
        short = (tickets.sums(gross) - (gross if stated is None else stated)).clip(lower=0)
        return gross if stated is None else gross - tickets.shared_out(short, gross)
    known, index = col.filled(gross), gross.index
    has_price = col.filled(batch["price"]) & col.filled(batch["quantity"])
    exact = np.where(
        has_price,
        quantities(batch) * fine(batch, "price"),
        gross.to_numpy(np.int64, na_value=0).astype(object) * UNIT * CENT,
    )
    rate = np.abs(fine(batch, "discount"))
    if reading is Discounts.UNIT:
        return in_cents(exact - quantities(batch) * rate, UNIT * CENT, known, index)
    whole = 100 * CENT if _are_fractions(batch) else 100 * 100 * CENT
    return in_cents(exact * (whole - rate), UNIT * CENT * whole, known, index)


def _are_fractions(batch: Batch) -> bool:
    """A spreadsheet keeps 10% as 0.1."""
    return (
        batch.fact(Percentages) is None
        and not col.mask(batch["discount"].abs() >= 100)[~batch.aside].any()
    )


def by_its_form(batch: Batch, gross: Column, tickets: Tickets) -> list[Discounts]:
    """The readings that the column's header and its values leave open, the likeliest first."""
    given, live = batch["discount"].abs(), tickets.live
    header = batch.table.headers[batch.columns["discount"]] if "discount" in batch.columns else ""
    marked, some = batch.fact(Percentages), col.mask(given > 0) & live
    if marked and col.mask(marked.marked)[some].all():
        return [Discounts.PERCENT]
    if has_word_of(header, "percent_words"):
        return [Discounts.PERCENT]
    is_amount = has_word_of(header, "amount_words") or without_currency(header)[0] != header
    is_amount |= bool(
        col.mask(given > 100 * 100)[live].any()
        or col.matches(batch.original["discount"], r"\p{Sc}").any()
    )
    several, later = tickets.sizes > 1, live & ~tickets.first
    found = [Discounts.LINE]
    if (some & several).any() and tickets.state_once(given)[live].all():
        only_first = not col.filled(given)[later].any() and col.filled(given)[tickets.first].all()
        exceeds = col.mask(given > gross.abs())[some].any()
        if only_first or exceeds or has_word_of(header, "ticket_words"):
            found = [Discounts.TICKET]
        elif (some == col.mask(tickets.stated(given) > 0))[live].all():  # the same on all its lines
            found = [Discounts.TICKET, Discounts.LINE]
    return found if is_amount else [Discounts.PERCENT, *found]


def question(batch: Batch, readings: dict[Discounts, Column]) -> Question:
    totals = list(readings.values())
    telling = ~batch.aside & np.any([col.differs(totals[0], other) for other in totals], axis=0)
    rows = np.flatnonzero(telling)[:3]
    quantity, price, discount = (
        batch.original.get(name, batch["sku"]).iloc[rows].tolist()
        for name in ("quantity", "price", "discount")
    )
    choices = [
        Choice(
            Message(_LABELS[reading]),
            Answer("discounts", reading),
            tuple(
                f"{count} × {each}, {off or 0} → {display.shown(total, FieldType.MONEY)}"
                for count, each, off, total in zip(
                    quantity, price, discount, values.iloc[rows].tolist(), strict=True
                )
            ),
        )
        for reading, values in readings.items()
    ]
    sentence = N_("Nothing in the file says how “{column}” comes off. What is it?")
    return Question(
        "which-discount",
        Topic.VALUES,
        Message(sentence, column=batch.column_title("discount")),
        tuple(choices),
    )
