"""What parts give for their price."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.parts import torque
from huellitas_desktop.shop.reporting import tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.prices import is_skewed
from huellitas_desktop.shop.reporting.tables import number, same
from huellitas_desktop.tables.chart import Axis, Chart, Mark, Scale, Style
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.query import Condition, Filter, Rows
from huellitas_desktop.tables.report import Ask, Record, Report
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import UNIT, FieldType
from huellitas_desktop.values.numbers import scaled

_MOST_POINTS = 5_000
_VALUE = replace(number("torque_per_price", N_("Torque for the price")), is_rough=True)


def specs(kind: Schema) -> list[Field]:
    return [field for field in kind.of_type(FieldType.QUANTITY) if field.is_spec]


def _behind(one: Record) -> Rows:
    return Rows("parts", (same("source", one["source"]), same("sku", one["sku"])))


def _priced(figures: Figures, spec: str, ask: Ask) -> tuple[list[Field], pd.DataFrame]:
    """In the unit asked for and, where a rate is given, in the shop's currency."""
    names = ("source", "sku", "name", "currency", "price", spec)
    filters = [Filter(name, Condition.AT_LEAST, 1) for name in ("price", spec)]
    fields = [figures.kind("parts")[name] for name in names]
    rows = figures.rows("parts", [KEY, *names], filters)
    rows["listed_in"] = rows["currency"]
    for code, rate in ask.rates:
        own = col.mask(rows["listed_in"] == code)
        rows["price"] = rows["price"].mask(own, scaled(rows["price"], Fraction(rate)).clip(lower=1))
        rows["currency"] = rows["currency"].mask(own, figures.settings.currency)
    return [torque.field_in(one, ask.torque) for one in fields], torque.rows_in(
        rows, fields, ask.torque
    )


def _rates(figures: Figures, ask: Ask) -> str:
    rates = (
        f"1 {code} = {display.as_typed(rate)} {figures.settings.currency}"
        for code, rate in ask.rates
    )
    return _("Prices are converted at {rates}.").format(rates=", ".join(rates)) if ask.rates else ""


def best_value(figures: Figures, ask: Ask) -> Report:
    """Each currency is ranked apart."""
    fields, rows = _priced(figures, "stall_torque_ozin", ask)
    exact = (rows[fields[-1].name] / rows["price"] * 100).astype(float)
    currencies = tables.currencies_of(rows, ask)
    best = exact[col.mask(rows["currency"] == "".join(currencies[:1]))].max()
    amount = 1000 ** max(0, math.ceil(math.log(UNIT / best, 1000))) if best > 0 else 1
    rows = rows.assign(
        rank=rows["currency"].map(currencies.index),
        exact=exact,
        torque_per_price=exact.round().astype("Int64"),
        for_the_amount=(exact * amount).round().astype("Int64"),
    ).sort_values(["rank", "exact"], ascending=[True, False], kind="stable")
    unit = _("{torque} for {amount} {currency}").format(
        torque=fields[-1].label, amount=display.number(amount), currency="".join(currencies[:1])
    )
    # For one peso it would be mostly zeros.
    length = replace(_VALUE, name="for_the_amount", title=unit)
    fields.append(_VALUE)
    charted = tables.in_currency(rows, currencies)
    title = _("Which give most torque for the money?")
    chart = tables.bars(
        title, unit, charted, fields, lambda one: str(one["name"] or one["sku"]), [length], _behind
    )
    leading = (*fields[:-1], length) if amount > 1 else ()
    return Report(fields, rows, _behind, chart, _rates(figures, ask), currencies, leading)


def spec_against_price(figures: Figures, ask: Ask) -> Report:
    fields, rows = _priced(figures, ask.spec, ask)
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
        _("{spec}: what does each price give?").format(spec=spec.label), _MOST_POINTS, len(charted)
    )
    across, up = axis(tables.axis_title(price, currencies), price), axis(str(spec.label), spec)
    return Report(
        fields,
        rows,
        _behind,
        Chart(Style.POINTS, title, marks, across, up),
        _rates(figures, ask),
        currencies,
    )
