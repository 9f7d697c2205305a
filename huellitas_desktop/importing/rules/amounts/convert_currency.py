"""Amounts in other currencies, at the user's own rates."""

from dataclasses import dataclass
from fractions import Fraction

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.answers import RATES
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.problems import NO_RATE, NUMBER_TOO_LARGE
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.tables.question import Answer, Asked, Blank, Choice, Question, Topic
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.currency import currency_codes
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import multiply, scaled


@dataclass(frozen=True)
class ConvertCurrency(Rule):
    name = "convert-currency"
    stage = Stage.VALUES
    leads = True  # so that a markup rounds in the currency of the shelf
    title = N_("Convert currency")
    template = N_("Convert amounts to {currency}, at rates given for each file")
    currency: str = option(N_("To (a code, such as ARS)"), Input.TEXT, "ARS")

    def complaint(self, kind: Schema) -> Message | None:
        unknown = Message(N_("“{code}” is not a currency's code, such as ARS."), code=self.currency)
        return super().complaint(kind) or (None if self.currency in currency_codes() else unknown)

    def apply(self, batch: Batch, context: Context) -> Batch:
        recipe = context.recipe
        for holder in batch.kind.of_type(FieldType.CURRENCY):
            amounts = [field.name for field in batch.kind.fields if field.currency == holder.name]
            currencies = col.emptied(batch[holder.name], batch.aside | batch.faulty(holder.name))
            for code in sorted(set(currencies.unique()) & currency_codes() - {self.currency}):
                rows = col.mask(currencies == code)
                if code not in recipe.rates and (context.attended or RATES in recipe.asks):
                    raise Asked(self._question(code))
                if rate := recipe.rates.get(code):
                    batch = self._convert(batch, rows, amounts, holder.name, Fraction(rate))
                else:
                    batch = batch.flag(NO_RATE, rows, amounts[0], currency=code)
        return batch

    def _convert(
        self, batch: Batch, rows: Mask, amounts: list[str], holder: str, rate: Fraction
    ) -> Batch:
        if "total" in amounts:  # the line's own total, not that of its rounded new price
            totals = col.emptied(
                multiply(batch["quantity"], batch["price"]), ~rows | batch.faulty("total")
            )
            batch = batch.with_values("total", col.first_filled(batch["total"], totals))
        for name in amounts:
            converted = batch[name].mask(rows, scaled(batch[name], rate))
            batch = batch.flag(
                NUMBER_TOO_LARGE, col.filled(batch[name]) & ~col.filled(converted), name
            )
            batch = batch.change(name, converted)
        batch = batch.change(holder, batch[holder].mask(rows, self.currency))
        return batch.with_assumed(holder, batch.is_assumed(holder) & ~rows)

    def _question(self, code: str) -> Question:
        text = Message(
            N_("How many {target} is 1 {code} for this file?"), target=self.currency, code=code
        )
        hold = Choice(Message(N_("Hold the rows in {code}"), code=code), Answer("rates", "", code))
        blank = Blank(Message(N_("Use this rate")), Answer("rates", None, code), FieldType.QUANTITY)
        return Question("which-rate", Topic.VALUES, text, (hold,), f"--rate {code}=AMOUNT", blank)
