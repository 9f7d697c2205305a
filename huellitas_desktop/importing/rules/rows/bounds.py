"""The common form of rules about a range of numbers or dates."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.options import NUMBERS, Input, option
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.dates import read_date
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import plain_number


@dataclass(frozen=True)
class Bounded(Rule):
    field: str = option(N_("Column"), Input.FIELD, types=(*NUMBERS, FieldType.DATE))
    lowest: str = option(N_("From"), Input.TEXT, optional=True)
    highest: str = option(N_("To"), Input.TEXT, optional=True)

    def shown_options(self, kind: Schema) -> dict[str, object]:
        one_end = N_("at least {lowest}") if self.lowest else N_("at most {highest}")
        template = N_("from {lowest} to {highest}") if self.lowest and self.highest else one_end
        return super().shown_options(kind) | {"range": Message(template, **vars(self))}

    def complaint(self, kind: Schema) -> Message | None:
        if complaint := super().complaint(kind):
            return complaint
        bounds = [self._bound(text, kind) for text in (self.lowest, self.highest) if text]
        if not bounds or None in bounds or bounds != sorted(bounds):
            return Message(
                N_("Give the lower end, the upper end or both, like 1500.5 or 2025-03-31.")
            )
        return None

    def _bound(self, text: str, kind: Schema) -> Any:
        field_type = kind[self.field].type
        if field_type is FieldType.DATE:
            days = set(read_date(text.strip())) - {""}
            return days.pop() if len(days) == 1 else None
        number = plain_number(text)
        return number and int(Decimal(number).scaleb(field_type.digits))

    def outside(self, values: Column, kind: Schema) -> Mask:
        outside = np.zeros(len(values), dtype=bool)
        if self.lowest:
            outside |= col.mask(values < self._bound(self.lowest, kind))
        if self.highest:
            outside |= col.mask(values > self._bound(self.highest, kind))
        return outside & col.filled(values)
