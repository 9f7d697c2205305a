"""Codes, as spreadsheets disguise and damage them."""

from dataclasses import dataclass

from huellitas_desktop.core import columns as col
from huellitas_desktop.core import problems
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.kind import FieldType, Kind
from huellitas_desktop.core.rule import Context, Rule, Stage

_LOST_DIGITS = r"^\d([.,]\d+[eE]\+?|[eE]\+)\d\d$"
# A sku of 12.0 is a code of its own; these are never written with decimals.
_WHOLE_NUMBERS = ("barcode", "customer_id")


@dataclass(frozen=True)
class Codes(Rule):
    name = "codes"
    stage = Stage.TEXT
    for_own_exports = False

    def sentence(self, kind: Kind) -> Message:
        return Message(N_("Take spreadsheets' marks off codes"))

    def apply(self, batch: Batch, context: Context) -> Batch:
        for field in batch.kind.of_type(FieldType.CODE):
            if batch.provides(field.name):
                codes = col.replaced(batch[field.name], r"""^(?:="(.*)"|'(\d.*))$""", r"\1\2")
                if field.name in _WHOLE_NUMBERS:
                    codes = col.replaced(codes, r"^(\d+)\.0$", r"\1")
                batch = batch.change(field.name, codes)
                batch = batch.flag(
                    problems.LOST_DIGITS, col.matches(codes, _LOST_DIGITS), field.name
                )
        return batch
