"""How a kind's real prices are spread, and how one product's has moved."""

import datetime
import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.reporting import filters, tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.history import changes_of
from huellitas_desktop.shop.reporting.prices import Floats, is_skewed
from huellitas_desktop.shop.reporting.tables import (
    CATEGORY,
    CURRENCY,
    DATE,
    NAME,
    money,
    number,
    same,
)
from huellitas_desktop.store import search
from huellitas_desktop.tables.chart import Axis, Chart, Mark, Scale, Style
from huellitas_desktop.tables.query import Condition, Filter, Query, Rows
from huellitas_desktop.tables.report import COUNT, Ask, Record, Report
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import UNIT, FieldType

_ROWS = number(COUNT, N_("How many"), adds_up=True)
_MEAN, _MEDIAN = money("mean", N_("Mean")), money("median", N_("Median"))
_BOX = (
    money("min", N_("Lowest")),
    money("q1", N_("A quarter are below")),
    _MEDIAN,
    money("q3", N_("A quarter are above")),
    money("max", N_("Highest")),
)
_STATISTICS = (CURRENCY, _ROWS, _MEAN, money("std", N_("Standard deviation")), *_BOX)
_BINS = (CURRENCY, money("low", N_("From")), money("high", N_("To")), _ROWS)
_CURVE_POINTS = 200


def real_prices(kind: str) -> list[Filter]:
    estimates = [same("price_estimated", 0)] if kind == "products" else []
    return [Filter("price", Condition.FILLED), *estimates]


def cents(groups: pd.DataFrame) -> Floats:
    """One for each row that the groups stand for."""
    return np.repeat(groups["price"].to_numpy(np.float64), groups[COUNT].to_numpy(np.int64))


def _summary(currency: str, amounts: Floats) -> list[object]:
    spread = amounts.std(ddof=1) if len(amounts) > 1 else None
    return [
        currency,
        len(amounts),
        amounts.mean(),
        spread,
        *np.percentile(amounts, range(0, 101, 25)),
    ]


def _wanted(figures: Figures, ask: Ask) -> list[Filter]:
    return [*real_prices(ask.kind), *filters.by_product(figures, ask, ask.kind)]


def _priced(ask: Ask, wanted: Sequence[Filter], *more: Filter) -> Rows:
    return Rows(ask.kind, (*wanted, *more))


def _axis(currency: str, amounts: Floats, ask: Ask) -> Axis:
    log = (
        len(amounts) and amounts.min() > 0 and (is_skewed(amounts) if ask.log is None else ask.log)
    )
    return Axis(_("Price ({currency})").format(currency=currency), Scale.LOG if log else Scale.EVEN)


def statistics(figures: Figures, ask: Ask) -> Report:
    wanted = _wanted(figures, ask)
    groups = figures.grouped(ask.kind, ("currency", "price"), wanted)
    rows = (_summary(str(code), cents(part)) for code, part in groups.groupby("currency"))
    return Report(
        _STATISTICS,
        tables.table(_STATISTICS, rows),
        lambda one: _priced(ask, wanted, same("currency", one["currency"])),
    )


def histogram(figures: Figures, ask: Ask) -> Report:
    def behind(one: Record) -> Rows:
        ends = tables.between("price", one["low"], one["high"])
        return _priced(ask, wanted, same("currency", one["currency"]), *ends)

    wanted = _wanted(figures, ask)
    groups = figures.grouped(ask.kind, ("currency", "price"), wanted)
    if not (currencies := tables.currencies_of(groups, ask)):
        return Report(_BINS, tables.table(_BINS, []), behind)
    currency, amounts = currencies[0], cents(tables.in_currency(groups, currencies))
    axis = _axis(currency, amounts, ask)
    edges = _edges(amounts, axis.scale)
    heights = np.histogram(amounts, edges)[0]
    lines = zip([currency] * len(heights), edges[:-1], edges[1:] - 1, heights, strict=True)
    rows = tables.table(_BINS, lines)
    marks = [
        Mark(
            "",
            (one["low"] / 100, (one["high"] + 1) / 100, tables.plain(one, _ROWS)),
            tables.tip(one, _BINS),
            behind(one),
            tables.shown(one, _ROWS) if one[COUNT] else "",
        )
        for one in rows.to_dict("records")
    ]
    (summary,) = tables.table(_STATISTICS, [_summary(currency, amounts)]).to_dict("records")
    guides = [
        (f"{f.label} {tables.shown(summary, f)}", tables.plain(summary, f))
        for f in (_MEDIAN, _MEAN)
    ]
    title = _("{kind}: how are the prices in {currency} spread?").format(
        kind=figures.kind(ask.kind).label, currency=currency
    )
    curve = _density(amounts, edges, axis.scale)
    chart = Chart(
        Style.COLUMNS, title, marks, axis, Axis(str(_ROWS.label)), curve=curve, guides=guides
    )
    note = tables.tip(summary, _STATISTICS[1:]).replace("\n", " · ")
    return Report(_BINS, rows, behind, chart, note, currencies)


def _edges(amounts: Floats, scale: Scale) -> Floats:
    """In whole cents, so that each bar's rows can be asked for exactly."""
    bins = int(np.clip(math.sqrt(len(amounts)) * 1.5, 5, 40))
    if amounts.min() == amounts.max():
        return np.array([amounts[0], amounts[0] + 1])
    space = np.geomspace if scale is Scale.LOG else np.linspace
    return np.unique(np.round(space(amounts.min(), amounts.max() + 1, bins + 1)))


def _density(amounts: Floats, edges: Floats, scale: Scale) -> Sequence[tuple[float, float]]:
    """A Gaussian kernel of Scott's width, in rows for each bar's width."""
    values, ends = (np.log10(a) if scale is Scale.LOG else a for a in (amounts, edges))
    if len(values) < 5 or not values.std():
        return ()
    weights, fine = np.histogram(values, _CURVE_POINTS, (ends[0], ends[-1]))
    at = (fine[:-1] + fine[1:]) / 2
    width = max(values.std() * len(values) ** -0.2, fine[1] - fine[0])
    kernel = np.exp(-0.5 * ((at[:, None] - at) / width) ** 2) / (width * math.sqrt(2 * math.pi))
    heights = kernel @ weights * (ends[-1] - ends[0]) / (len(ends) - 1)
    places = (10**at if scale is Scale.LOG else at) / 100
    return list(zip(places.tolist(), heights.tolist(), strict=True))


def by_category(figures: Figures, ask: Ask) -> Report:
    def behind(one: Record) -> Rows:
        return _priced(
            ask, wanted, same("currency", one["currency"]), same("category", one["category"])
        )

    wanted = _wanted(figures, ask)
    groups = figures.grouped(ask.kind, ("category", "currency", "price"), wanted)
    groups["category"] = tables.unified(groups, "category")
    fields, parts = (CATEGORY, *_STATISTICS), groups.groupby(["category", "currency"])
    rows = tables.table(
        fields, ([name, *_summary(str(code), cents(part))] for (name, code), part in parts)
    )
    rows = rows.sort_values(COUNT, ascending=False, kind="stable")
    if not (currencies := tables.currencies_of(groups, ask)):
        return Report(fields, rows, behind)
    charted = tables.in_currency(rows, currencies)
    marks = [
        Mark(
            tables.shown(one, CATEGORY),
            tuple(tables.plain(one, f) for f in _BOX),
            tables.tip(one, fields),
            behind(one),
        )
        for one in charted.head(tables.MOST_BARS).to_dict("records")
    ]
    axis = _axis(currencies[0], cents(tables.in_currency(groups, currencies)), ask)
    title = tables.first_of(
        _("What are the prices in each category?"), tables.MOST_BARS, len(charted)
    )
    note = _(
        "Each box holds the middle half of the prices. Its lines reach the lowest and highest."
    )
    return Report(fields, rows, behind, Chart(Style.BOXES, title, marks, axis), note, currencies)


def over_time(figures: Figures, ask: Ask) -> Report:
    def behind(one: Record) -> Rows:
        return Rows("products", (same("sku", one["sku"]),))

    price = money("price", N_("Price"))
    estimated = Field("price_estimated", N_("Estimated"), FieldType.YES_NO)
    fields = (
        DATE,
        Field("sku", N_("Code"), FieldType.CODE),
        NAME,
        price,
        CURRENCY,
        estimated,
        number("run", N_("Run")),
    )
    ours, prices = figures.once(filters.catalogue), figures.once(changes_of, "price")
    changed = prices[prices.duplicated("product_id")].sort_values(
        "run_id", ascending=False, kind="stable"
    )
    wanted = changed["product_id"].head(1)
    if ask.product.strip():
        found = search.find(
            figures.database, figures.kind("products"), Query(ask.product), ["sku", "product_id"]
        )
        wanted = found.sort_values(
            "sku", key=lambda skus: skus != ask.product.strip(), kind="stable"
        )["product_id"].head(1)
    rows = prices[
        col.among(prices["product_id"], wanted)
        & col.among(prices["product_id"], ours["product_id"])
    ]
    rows = rows.assign(
        **col.aligned(ours[["sku", "name"]], ours["product_id"], rows["product_id"]),
        price=rows["amount"],
        price_estimated=rows["amount"] * 0,
        run=rows["run_id"] * UNIT,
    )
    if not (currencies := tables.currencies_of(rows, ask)):
        return Report(
            fields, rows, behind, note=_("Type the code or name of a product with a price.")
        )
    marks = [
        Mark(
            "",
            (datetime.date.fromisoformat(one["date"]).toordinal(), tables.plain(one, price)),
            tables.tip(one, fields),
            behind(one),
            display.whole_money(tables.plain(one, price)),
        )
        for one in tables.in_currency(rows, currencies)
        .sort_values("date", kind="stable")
        .to_dict("records")
    ]
    title = _("How has the price of {name} ({sku}) moved?").format(
        name=rows["name"].iloc[-1], sku=rows["sku"].iloc[-1]
    )
    up = Axis(_("Price ({currency})").format(currency=currencies[0]))
    chart = Chart(Style.STEPS, title, marks, Axis("", Scale.DAYS), up)
    return Report(fields, rows, behind, chart, currencies=currencies)
