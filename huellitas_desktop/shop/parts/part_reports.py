"""What parts give for their price."""

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.reporting import tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.prices import is_skewed
from huellitas_desktop.shop.reporting.tables import number, same
from huellitas_desktop.tables.chart import Axis, Chart, Mark, Scale, Style
from huellitas_desktop.tables.query import Condition, Filter, Rows
from huellitas_desktop.tables.report import Ask, Record, Report
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values.field_type import FieldType

_MOST_POINTS = 5_000
_VALUE = number("torque_per_price", N_("Torque for the price"))


def specs(kind: Schema) -> list[Field]:
    return [field for field in kind.of_type(FieldType.QUANTITY) if field.is_spec]


def _behind(one: Record) -> Rows:
    return Rows("parts", (same("source", one["source"]), same("sku", one["sku"])))


def _priced(figures: Figures, spec: str) -> tuple[list[Field], pd.DataFrame]:
    names = ("source", "sku", "name", "currency", "price", spec)
    filters = [Filter(name, Condition.AT_LEAST, 1) for name in ("price", spec)]
    return [figures.kind("parts")[name] for name in names], figures.rows("parts", names, filters)


def best_value(figures: Figures, ask: Ask) -> Report:
    """Each currency is ranked apart."""
    fields, rows = _priced(figures, "stall_torque_ozin")
    rows[_VALUE.name] = (rows["stall_torque_ozin"] / rows["price"] * 100).round().astype("Int64")
    currencies = tables.currencies_of(rows, ask)
    rows = rows.assign(rank=rows["currency"].map(currencies.index))
    rows = rows.sort_values(["rank", _VALUE.name], ascending=[True, False], kind="stable")
    fields.append(_VALUE)
    unit = _("Stall torque (oz·in) for 1 {currency}").format(currency="".join(currencies[:1]))
    charted, title = tables.in_currency(rows, currencies), _("Most torque for the money")
    chart = tables.bars(
        title, unit, charted, fields, lambda one: str(one["name"] or one["sku"]), [_VALUE], _behind
    )
    return Report(fields, rows, _behind, chart, currencies=currencies)


def spec_against_price(figures: Figures, ask: Ask) -> Report:
    fields, rows = _priced(figures, ask.spec)
    if not (currencies := tables.currencies_of(rows, ask)):
        return Report(fields, rows, _behind, note=_("No part has both this spec and a price."))
    price, spec = fields[-2:]
    charted = tables.in_currency(rows, currencies)
    marks = [
        Mark(
            "",
            (tables.plain(one, price), tables.plain(one, spec)),
            tables.tip(one, fields),
            _behind(one),
        )
        for one in charted.head(_MOST_POINTS).to_dict("records")
    ]

    def axis(title: str, field: Field) -> Axis:
        log = is_skewed(charted[field.name].to_numpy(np.float64)) if ask.log is None else ask.log
        return Axis(title, Scale.LOG if log else Scale.EVEN)

    title = tables.first_of(
        _("{spec} against price").format(spec=spec.label), _MOST_POINTS, len(charted)
    )
    across, up = axis(f"{price.label} ({currencies[0]})", price), axis(str(spec.label), spec)
    return Report(
        fields, rows, _behind, Chart(Style.POINTS, title, marks, across, up), currencies=currencies
    )
