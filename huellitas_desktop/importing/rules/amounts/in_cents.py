"""Amounts that a file gives in cents."""

from dataclasses import dataclass
from fractions import Fraction

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values.numbers import scaled


@dataclass(frozen=True)
class InCents(Rule):
    name = "in-cents"
    stage = Stage.VALUES
    template = N_("Divide an amount that is in cents by 100")
    field: str

    def apply(self, batch: Batch, context: Context) -> Batch:
        return batch.change(self.field, scaled(batch[self.field], Fraction(1, 100)))
