"""Turns a list's prices into costs, rounded once, and a delivery's known packs into units."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.answers import ByThePack, Discounts
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.lexicon import is_among
from huellitas_desktop.importing.mapping import stated
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.catalogue.matcher import items_of
from huellitas_desktop.shop.lines.money import exact
from huellitas_desktop.shop.suppliers.items import ITEMS
from huellitas_desktop.shop.suppliers.packs import in_units, settled_way
from huellitas_desktop.shop.suppliers.problems import BAD_DISCOUNT
from huellitas_desktop.shop.suppliers.terms import Terms, terms_of, written_in
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables.keys import SEPARATOR, loose_name
from huellitas_desktop.tables.question import Answer, Asked, Blank, Choice, Question, Topic
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display, percentages
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import EMPTY, written

_USUAL_TAXES = ("21", "10.5")


@dataclass(frozen=True)
class KnownPacks(Rule):
    name = "known-packs"
    stage = Stage.VALUES
    template = N_("Turn the packs that are known for the supplier into units")
    price: str

    def apply(self, batch: Batch, context: Context) -> Batch:
        known = rows.everything(context.database, ITEMS, ["supplier_key", "code", "pack"])
        if (known := known[col.filled(known["pack"])]).empty:
            return batch
        index, lines = batch.values.index, batch.kind.has_lines
        named = (
            batch.values
            if lines
            else batch.values.assign(name=col.first_filled(batch["name"], batch["description"]))
        )
        suppliers = (
            batch["supplier"] if lines else col.repeated(context.recipe.supplier or "", index)
        )
        codes = col.texts((item.alias for item in items_of(named)), index)
        wanted = col.joined([col.map_distinct(suppliers, loose_name), codes], SEPARATOR)
        packs = col.aligned(
            known[["pack"]], col.joined([known["supplier_key"], known["code"]], SEPARATOR), wanted
        )
        sizes = col.emptied(written(packs["pack"], FieldType.QUANTITY), batch.aside)
        if not col.filled(sizes).any():
            return batch
        way = context.recipe.by_the_pack if lines else ByThePack.PRICE
        figures = np.asarray(sizes.where(col.filled(sizes), "1").astype(float), np.float64)
        ways = [(True, True), (True, False), (False, False)]
        way = way or settled_way(ways, str(ITEMS["pack"].label), self.price, batch, figures)
        return in_units(batch, sizes, self.price, way)


def discount_column(table: Table, taken: set[int], cost: int | None) -> int | None:
    """One of percentages off each item, unless the cost's header says that they are off already."""
    lists = vocabulary("headers")
    if cost is None or is_among(table.headers[cost], lists["net_of_discounts"]):
        return None
    called = (
        at for at, header in enumerate(table.headers) if is_among(header, lists["list_discounts"])
    )
    return next(
        (
            at
            for at in called
            if at not in taken and col.matches(table.text(at), "^[^a-zA-Z]*[1-9]").any()
        ),
        None,
    )


@dataclass(frozen=True)
class ListTerms(Rule):
    name = "list-terms"
    stage = Stage.VALUES
    template = N_("Work out each cost by the supplier's terms")
    column: int | None = None
    """Of each item's own discount, which comes first."""
    converts: bool = True
    """False where a rule of the user's does that."""
    proposes: bool = True
    """False where a rule of the user's applies terms."""

    def reads(self, table: Table) -> list[int]:
        return [] if self.column is None else [self.column]

    def apply(self, batch: Batch, context: Context) -> Batch:
        recipe, index = context.recipe, batch.values.index
        stored = terms_of(context.database, recipe.supplier or "")
        terms = stored.given(recipe)
        batch = self._with_proposal(batch, terms, context) if self.proposes else batch
        if terms.currency:
            assumed = batch.is_assumed("cost_currency")
            batch = batch.change(
                "cost_currency", batch["cost_currency"].mask(assumed, terms.currency)
            )
            batch = replace(batch, assumed={**batch.assumed, "cost_currency": assumed & False})
        terms = terms if self.converts else replace(terms, rate="")
        foreign = col.mask(batch["cost_currency"] == terms.currency) & bool(terms.rate)
        batch, own = self._own_discounts(batch, context)
        if terms.factor == 1 and not foreign.any() and not col.filled(own).any():
            return batch
        at, discounts = col.distinct(own)
        factors = np.array([percentages.less(one) * terms.factor for one in discounts.tolist()])[at]
        factors[foreign] *= Fraction(terms.rate or 1)
        costs = exact.in_cents(
            exact.fine(batch, "cost") * factors, exact.CENT, col.filled(batch["cost"]), index
        )
        batch = batch.change("cost", costs)
        batch = batch.change(
            "cost_currency", batch["cost_currency"].mask(foreign, context.shop_currency)
        )
        sentence = Message(N_("Costs are the list's prices, {terms}."), terms=str(terms))
        return batch.with_note(sentence) if str(terms) else batch

    def _own_discounts(self, batch: Batch, context: Context) -> tuple[Batch, Column]:
        reading, none = context.recipe.discounts, col.repeated("", batch.values.index)
        if self.column is None or reading is Discounts.INCLUDED:
            return batch, none
        if reading is not Discounts.PERCENT:
            raise Asked(_before_or_after(batch.table.title(self.column)))
        text = col.emptied(
            batch.table.text(self.column), col.matches(batch.table.text(self.column), EMPTY)
        )
        plain = col.replaced(col.replaced(text, r"[\s%]|^-", ""), ",", ".")
        if not col.matches(text, "%|^[^0]|^0[^.,]").any():  # a spreadsheet keeps 10% as 0.1
            plain = col.map_distinct(plain, _as_percent)
        fits = col.matches(plain, r"^(\d\d?(\.\d+)?(\+\d\d?(\.\d+)?)*)?$")
        return batch.flag(BAD_DISCOUNT, ~fits, discount=text), col.emptied(plain, ~fits)

    def _with_proposal(self, batch: Batch, terms: Terms, context: Context) -> Batch:
        """Of what the list states and the supplier's terms lack. It is never applied unasked."""
        lines, recipe = stated.terms(batch.table), context.recipe
        said = written_in(lines)
        is_other = percentages.less(said.discount) != percentages.less(terms.discount)
        is_new = (
            bool(said.discount) and is_other and recipe.discount is None and terms.discount != "0"
        )
        taxes = (
            ((said.tax,) if said.tax != "?" else _USUAL_TAXES) if said.tax and not terms.tax else ()
        )
        if not (is_new or taxes):
            return batch
        question = _proposal(
            " ".join(lines), said.discount if is_new else terms.discount or "0", taxes, terms
        )
        if context.attended:
            raise Asked(question)
        sentence = N_(
            "The terms that the list states are not applied. To apply them, add: {options}"
        )
        return batch.with_note(Message(sentence, options=" ".join(question.choices[0].arguments)))


def _as_percent(fraction: str) -> str:
    return f"{float(fraction) * 100:.4f}" if re.fullmatch(r"0\.\d+", fraction) else fraction


def _proposal(says: str, discount: str, taxes: tuple[str, ...], terms: Terms) -> Question:
    now = terms.discount or "0", terms.tax or "0"
    ways = dict.fromkeys([*((discount, tax) for tax in (*taxes, now[1])), now])
    choices = tuple(
        Choice(
            Message(
                "{terms}",
                terms=str(Terms(*way)).capitalize() or Message(N_("The prices are final")),
            ),
            Answer("discount", way[0]),
            (f"{display.money(1000)} → {display.money(float(1000 * Terms(*way).factor))}",),
            (Answer("tax", way[1]),),
        )
        for way in ways
    )
    sentence = N_("The list says “{text}”. How do its prices become our costs? It is remembered.")
    other = Blank(Message(N_("Add this tax instead (%)")), Answer("tax", None), FieldType.QUANTITY)
    return Question(
        "which-terms",
        Topic.VALUES,
        Message(sentence, text=says),
        choices,
        blank=other if taxes else None,
    )


def _before_or_after(title: str) -> Question:
    choices = (
        Choice(
            Message(N_("It is a percentage, still to come off")),
            Answer("discounts", Discounts.PERCENT),
        ),
        Choice(
            Message(N_("It is off the prices already")), Answer("discounts", Discounts.INCLUDED)
        ),
    )
    sentence = N_("Nothing in the file says how “{column}” comes off. What is it?")
    return Question("which-discount", Topic.VALUES, Message(sentence, column=title), choices)
