"""Codes, as spreadsheets disguise and damage them."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import DATE_FOR_CODE, LOST_DIGITS
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.tables.document import CellType
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import FieldType

_LOST_DIGITS = r"^\d([.,]\d+[eE]\+?|[eE]\+)\d\d$"
_SAVED_DATE = r"^\d{4}-\d\d-\d\d[ T]00:00:00$"
_AS_NUMBERS = [rf"^(\d{{1,3}}|[1-9]\d{{0,2}}({mark}\d{{3}})+)?$" for mark in (",", r"\.", " ")]


@dataclass(frozen=True)
class Codes(Rule):
    name = "codes"
    stage = Stage.TEXT
    for_own_exports = False
    template = N_("Take spreadsheets' marks off codes")

    def apply(self, batch: Batch, context: Context) -> Batch:
        for field in batch.kind.of_type(FieldType.CODE):
            if batch.provides(field.name):
                codes = col.replaced(batch[field.name], r"""^(?:="(.*)"|'(\d.*))$""", r"\1\2")
                is_a_date = batch.is_typed(field.name, CellType.DATE)
                if field.name == "sku":  # 12.0 and 1.250 are skus in their own right
                    is_a_date = is_a_date | col.matches(codes, _SAVED_DATE)
                else:
                    codes = _as_whole_numbers(codes)
                batch = batch.flag(DATE_FOR_CODE, is_a_date, field.name)
                batch = batch.change(field.name, codes)
                batch = batch.flag(LOST_DIGITS, col.matches(codes, _LOST_DIGITS), field.name)
        return batch


def _as_whole_numbers(codes: Column) -> Column:
    """Ticket 1201 is the same ticket when its whole column is saved as 1201.0 or 1,201."""
    if not col.matches(codes, "[., ]").any():
        return codes
    if col.matches(codes, r"^(\d+[.,]0)?$").all():
        return col.replaced(codes, "[.,]0$", "")
    if any(col.matches(codes, pattern).all() for pattern in _AS_NUMBERS):
        return col.replaced(codes, "[., ]", "")
    return codes
