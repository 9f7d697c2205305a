"""Prices far from those of their like.

Prices are skewed, so they are compared by ratio: the modified z-score of their logarithm, which a
few wrong prices cannot sway.
"""

import hashlib

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.reporting import tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.price_reports import real_prices
from huellitas_desktop.shop.reporting.tables import CATEGORY, CURRENCY, ITEM, NAME, money, same
from huellitas_desktop.tables.chart import Axis, Chart, Mark, Scale, Style
from huellitas_desktop.tables.keys import KEY, SEPARATOR
from huellitas_desktop.tables.query import Condition, Filter, Rows
from huellitas_desktop.tables.report import BARE_NAME, COUNT, Ask, Record, Report
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType

_SCORE, _MAD_OF_A_NORMAL = 2.5, 0.6745
_LEAST_RATIO, _FEW, _LEAST_RATIO_AMONG_FEW = 3, 5, 8
_MOST_POINTS = 1_000
_PRICE, _TYPICAL = money("price", N_("Price")), money("typical_price", N_("Typical price"))
_REASON = Field("reason", N_("Reason"))
_FIELDS = (ITEM, NAME, CATEGORY, _PRICE, _TYPICAL, _REASON, CURRENCY)
_LEADING = (ITEM, NAME, _PRICE, _TYPICAL, _REASON)


def outliers(figures: Figures, ask: Ask) -> Report:
    """Each row also has its first stored row's key, and the `outlier` by which it is marked."""
    kind = figures.kind(ask.kind)
    further = [name for name in ("source", "category") if name in kind.names]

    def behind(one: Record) -> Rows:
        exactly = (same(name, one[name]) for name in (*further, "currency", "price"))
        return Rows(ask.kind, (*tables.of_item(one), *exactly))

    by = ("sku", BARE_NAME, *further, "currency", "price")
    filters = [*real_prices(ask.kind), Filter("price", Condition.AT_LEAST, 1)]
    rows = figures.grouped(ask.kind, by, filters, least=("name", KEY))
    rows["item"] = col.first_filled(rows["sku"], rows[BARE_NAME])
    by_item = "category" not in further  # sales have no category
    peers = rows["item"] if by_item else tables.unified(rows, "category")
    rows = _far(rows, col.group_numbers([peers, rows["currency"]]))
    if by_item:
        rows = rows[col.filled(rows["item"])].assign(category="")
    records = rows.to_dict("records")
    names = (SEPARATOR.join(str(one[name]) for name in by) for one in records)
    rows["outlier"] = col.texts(
        (hashlib.sha256(name.encode()).hexdigest() for name in names), rows.index
    )
    rows["reason"] = col.texts((_reason(one, by_item) for one in records), rows.index)
    rows["fine"] = rows["outlier"].isin(figures.fine_prices(ask.kind)).astype("Int64")
    fine = Field("fine", N_("Marked as fine"), FieldType.YES_NO)
    fields = (*_FIELDS, fine) if ask.with_fine else _FIELDS
    rows = rows if ask.with_fine else rows[col.mask(rows["fine"] == 0)]
    if not (currencies := tables.currencies_of(rows, ask)):
        return Report(fields, rows, behind, note=_("No price is far from those of its like."))
    marks = [
        Mark(
            "",
            (tables.plain(one, _TYPICAL), tables.plain(one, _PRICE)),
            tables.tip(one, fields),
            behind(one),
        )
        for one in tables.in_currency(rows, currencies).head(_MOST_POINTS).to_dict("records")
    ]
    across, up = (Axis(f"{f.label} ({currencies[0]})", Scale.LOG) for f in (_TYPICAL, _PRICE))
    ends = sorted(figure for mark in marks for figure in mark.figures)
    title = _("Prices far from the typical one, which the line marks")
    chart = Chart(Style.POINTS, title, marks, across, up, curve=[(ends[0],) * 2, (ends[-1],) * 2])
    return Report(fields, rows, behind, chart, currencies=currencies, leading=_LEADING)


def _far(rows: pd.DataFrame, groups: col.Integers) -> pd.DataFrame:
    """The furthest first."""
    each = np.repeat(np.arange(len(rows)), rows[COUNT].to_numpy(np.int64))
    prices = rows["price"].to_numpy(np.float64)
    typical = pd.Series(prices[each]).groupby(groups[each]).median().to_numpy()[groups]
    distance = np.abs(np.log(prices / typical))
    usual = pd.Series(distance[each]).groupby(groups[each]).median().to_numpy()[groups]
    size = np.bincount(groups[each])[groups]
    least = np.log(np.where(size < _FEW, _LEAST_RATIO_AMONG_FEW, _LEAST_RATIO))
    far = (size > 2) & (distance >= least) & (_MAD_OF_A_NORMAL * distance > _SCORE * usual)
    rows = rows.assign(
        typical_price=typical.round().astype(np.int64), peers=size, distance=distance
    )
    return rows[far].sort_values("distance", ascending=False, kind="stable")


def _reason(one: Record, by_item: bool) -> str:
    ratio = one["price"] / one["typical_price"]
    high = _("High: {times} times the median of {count} prices in {group}")
    low = _("Low: 1/{times} of the median of {count} prices in {group}")
    times = max(ratio, 1 / ratio)
    return (high if ratio > 1 else low).format(
        times=display.number(round(times, 1 if times < 10 else 0)),
        count=display.number(one["peers"]),
        group=_("its sales") if by_item else tables.shown(one, CATEGORY),
    )
