"""The user's own checks. They see each row as it would be stored."""

from abc import abstractmethod
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import WORDS, Input, option
from huellitas_desktop.importing.problems import CHECK_FAILED, CHECK_WARNING
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.importing.rules.rows.bounds import Bounded
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import written
from huellitas_desktop.values.text import fold, tidy

_RESULTS = {"hold": N_("Hold the row"), "warn": N_("Only warn")}


@dataclass(frozen=True)
class Check(Rule):
    stage = Stage.CHECKS
    field: str = option(N_("Column"), Input.FIELD)
    otherwise: str = option(N_("If it fails"), Input.CHOICE, choices=_RESULTS, last=True)

    @abstractmethod
    def failing(self, values: Column, batch: Batch, context: Context) -> Mask: ...

    def apply(self, batch: Batch, context: Context) -> Batch:
        values = batch.merged(self.field)
        failing = self.failing(values, batch, context) & ~batch.faulty(self.field)
        cause = CHECK_FAILED if self.otherwise == "hold" else CHECK_WARNING
        shown = written(values, batch.kind[self.field].type) if failing.any() else ""
        return batch.flag(
            cause, failing, self.field, value=shown, rule=str(self.sentence(batch.kind))
        )


@dataclass(frozen=True)
class Required(Check):
    name = "required"
    title = N_("Required")
    template = N_("{field} must be filled")

    def failing(self, values: Column, batch: Batch, context: Context) -> Mask:
        return ~col.filled(values)


@dataclass(frozen=True)
class Unique(Check):
    name = "unique"
    title = N_("Unique")
    template = N_("{field} must not repeat in the file")

    def failing(self, values: Column, batch: Batch, context: Context) -> Mask:
        counted = col.emptied(values, batch.aside)
        return col.filled(counted) & counted.duplicated(keep=False).to_numpy()


@dataclass(frozen=True)
class InRange(Bounded, Check):
    name = "range"
    title = N_("Within a range")
    template = N_("{field} must be {range}")

    def failing(self, values: Column, batch: Batch, context: Context) -> Mask:
        return self.outside(values, batch.kind)


@dataclass(frozen=True)
class Allowed(Check):
    name = "allowed-values"
    title = N_("Allowed values")
    template = N_("{field} must be one of: {values}")
    field: str = option(N_("Column"), Input.FIELD, types=(*WORDS, FieldType.CURRENCY))
    values: tuple[str, ...] = option(N_("Values"), Input.LIST)

    def failing(self, values: Column, batch: Batch, context: Context) -> Mask:
        allowed = col.map_distinct(values, fold).isin([fold(tidy(one)) for one in self.values])
        return col.filled(values) & ~col.mask(allowed)


@dataclass(frozen=True)
class DatesInOrder(Check):
    name = "dates-in-order"
    title = N_("Dates in order")
    template = N_("{field} must not be after {later}")
    field: str = option(N_("Date"), Input.FIELD, types=(FieldType.DATE,))
    later: str = option(
        N_("Is not after (today, if none)"), Input.FIELD, types=(FieldType.DATE,), optional=True
    )

    def shown_options(self, kind: Schema) -> dict[str, object]:
        shown = super().shown_options(kind)
        return shown if self.later else shown | {"later": Message(N_("today"))}

    def failing(self, values: Column, batch: Batch, context: Context) -> Mask:
        later = (
            batch.merged(self.later)
            if self.later
            else col.repeated(context.today.isoformat(), values.index)
        )
        return col.filled(later) & col.mask(values > later)
