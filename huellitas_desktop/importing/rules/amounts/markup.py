"""A price worked out from a cost."""

from dataclasses import dataclass
from fractions import Fraction

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.problems import NUMBER_TOO_LARGE
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import scaled
from huellitas_desktop.values.percentages import plus

_DIRECTIONS = {
    "up": N_("up to the next"),
    "nearest": N_("to the nearest"),
    "down": N_("down to a multiple of"),
}


@dataclass(frozen=True)
class Markup(Rule):
    name = "markup"
    stage = Stage.VALUES
    title = N_("Markup, tax and rounding")
    template = N_("{into} is {steps}")
    into: str = option(N_("Set"), Input.FIELD, "price", types=(FieldType.MONEY,))
    source: str = option(N_("Starting from"), Input.FIELD, "cost", types=(FieldType.MONEY,))
    tax: str = option(N_("Plus tax (%)"), Input.NUMBER, "0")
    percent: str = option(N_("Plus markup (%)"), Input.NUMBER, "0")
    factor: str = option(N_("Times"), Input.NUMBER, "1")
    direction: str = option(N_("Rounding"), Input.CHOICE, choices=_DIRECTIONS)
    step: str = option(N_("Multiple"), Input.NUMBER, optional=True)

    @property
    def derives(self) -> bool:
        return self.into != self.source

    def shown_options(self, kind: Schema) -> dict[str, object]:
        shown = super().shown_options(kind)
        steps = [str(shown["source"])]
        if Fraction(self.tax):
            steps[0] += " " + str(Message(N_("+ {tax}% tax"), tax=shown["tax"]))
        if Fraction(self.percent):
            steps.append(f"+ {shown['percent']}%")
        if Fraction(self.factor) != 1:
            steps.append(f"× {shown['factor']}")
        if self.step:
            steps.append(f"{shown['direction']} {shown['step']}")
        return shown | {"steps": ", ".join(steps)}

    def complaint(self, kind: Schema) -> Message | None:
        if complaint := super().complaint(kind):
            return complaint
        cents = Fraction(self.step or "0.01") * 100
        if (
            min(Fraction(self.factor), plus(self.tax), plus(self.percent)) <= 0
            or cents < 1
            or cents % 1
        ):
            return Message(N_("The result must stay above zero, and the multiple be whole cents."))
        return None

    def apply(self, batch: Batch, context: Context) -> Batch:
        factor = plus(self.tax) * plus(self.percent) * Fraction(self.factor)
        rounding = (int(Fraction(self.step) * 100), self.direction) if self.step else (1, "nearest")
        # A cost of 0 is no cost: it must not wipe the price that the file gives.
        base = col.emptied(batch[self.source], col.mask(batch[self.source] == 0))
        if self.into != self.source:  # nor may it overrule a price that was typed
            base = col.emptied(base, batch.is_edited(self.into) & col.filled(batch[self.into]))
        result = scaled(base, factor, *rounding)
        batch = batch.flag(NUMBER_TOO_LARGE, col.filled(base) & ~col.filled(result), self.source)
        batch = batch.change(self.into, col.first_filled(result, batch[self.into]))
        source, target = (batch.kind[name].currency for name in (self.source, self.into))
        if source and target and source != target:
            # Assumed, so that a cost in dollars cannot turn a shelf price into dollars unseen.
            currency = batch[target].mask(col.filled(result), batch[source])
            batch = batch.change(target, currency, assumed=True)
        return batch
