"""What was sold: when, what, how it was paid for, and by whom."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.catalogue.aliases import as_heirs, heirs
from huellitas_desktop.shop.lines.strangers import spellings, stranger_keys
from huellitas_desktop.shop.reporting import tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.tables import (
    CURRENCY,
    DATE,
    ITEM,
    NAME,
    money,
    number,
    same,
)
from huellitas_desktop.tables.chart import Axis, Chart, Mark, Scale, Style
from huellitas_desktop.tables.query import Filter, Rows
from huellitas_desktop.tables.report import BARE_NAME, COUNT, Ask, Period, Record, Report
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import UNIT

_TOTAL, _QUANTITY = money("total", N_("Total")), number("quantity", N_("Quantity"))
_LINES = number("lines", N_("Lines"))
_DAY = replace(DATE, shown_when_empty=N_("Undated"))
_ITEM, _SUMS = ("sku", BARE_NAME), ("quantity", "total")
_TITLES = {
    Period.DAY: N_("Revenue by day"),
    Period.WEEK: N_("Revenue by week, from Monday"),
    Period.MONTH: N_("Revenue by month"),
}


def _dated(ask: Ask) -> list[Filter]:
    return tables.between(
        "date", *(day.isoformat() if day else None for day in (ask.since, ask.until))
    )


def _sold(figures: Figures, ask: Ask, *by: str) -> pd.DataFrame:
    least = ["name"] if BARE_NAME in by else []
    rows = figures.grouped("sales", (*by, "currency"), _dated(ask), sums=_SUMS, least=least)
    for name in {BARE_NAME, "payment_method", "customer_type"}.intersection(by):
        if col.differs(rows[name], unified := tables.unified(rows, name)).any():
            rows = _summed(rows.assign(**{name: unified}), by)
    if BARE_NAME in by:
        rows["item"] = col.first_filled(rows["sku"], rows[BARE_NAME])
    return rows.assign(lines=rows[COUNT] * UNIT)


def _summed(rows: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    groups = rows.groupby([*by, "currency"])
    summed = groups[[COUNT, "quantity", "total"]].sum(min_count=1)
    if BARE_NAME in by:
        summed["name"] = groups["name"].first()
    return summed.reset_index().assign(lines=lambda r: r[COUNT] * UNIT)


def _lines(dates: Sequence[Filter], one: Record, *more: Filter) -> Rows:
    return Rows("sales", (*more, *dates, same("currency", one["currency"])))


def _unit(currencies: Sequence[str]) -> str:
    return _("Revenue ({currency})").format(currency="".join(currencies[:1]))


def daily_sales(figures: Figures, ask: Ask) -> Report:
    rows = _sold(figures, ask, *_ITEM, "date")
    if col.filled(rows[BARE_NAME]).any():  # otherwise they are in this order already
        rows = col.sorted_by(rows, ["item", "date"])
    return Report(
        (replace(ITEM, shown_when_empty=N_("(no item)")), _DAY, CURRENCY, _QUANTITY, _TOTAL, NAME),
        rows,
        lambda one: _lines([same("date", one["date"])], one, *tables.of_item(one)),
    )


def top_products(figures: Figures, ask: Ask) -> Report:
    def behind(one: Record) -> Rows:
        return _lines(_dated(ask), one, written[one["key"]])

    by = ("product_id", *_ITEM, "currency")
    lines = figures.grouped("sales", by, _dated(ask), sums=_SUMS, least=["name"])
    products = figures.rows("products", ("product_id", "sku", "name", "variant"))
    products["name"] = col.joined_filled([products["name"], products["variant"]], " · ")
    product_ids = as_heirs(lines["product_id"], heirs(figures.database))
    lines["key"] = col.aligned(products[["sku"]], products["product_id"], product_ids)["sku"]
    strangers = ~col.filled(lines["key"])
    lines.loc[strangers, "key"] = stranger_keys(lines[strangers])
    written = spellings(lines)
    lines = lines.sort_values(COUNT, ascending=False, kind="stable")
    usual = lines.drop_duplicates("key")
    rows = _summed(lines, ["key"]).sort_values("total", ascending=False, kind="stable")
    usual = col.aligned(usual[[*_ITEM, "name"]], usual["key"], rows["key"])
    ours = col.aligned(products[["name"]], products["sku"], rows["key"])["name"]
    rows["name"] = col.first_filled(ours, usual["name"])
    rows["item"] = rows["key"].where(
        col.filled(ours), col.first_filled(usual["sku"], usual[BARE_NAME])
    )
    fields = (ITEM, NAME, CURRENCY, _QUANTITY, _TOTAL)
    return _ranking(_("Top products"), fields, rows, ask, tables.name_or_item, behind)


def payments(figures: Figures, ask: Ask) -> Report:
    return _shares(figures, ask, "payment_method", _("Revenue by payment method"))


def customer_types(figures: Figures, ask: Ask) -> Report:
    return _shares(figures, ask, "customer_type", _("Revenue by customer type"))


def _shares(figures: Figures, ask: Ask, name: str, title: str) -> Report:
    def behind(one: Record) -> Rows:
        return _lines(_dated(ask), one, same(name, one[name]))

    field = Field(name, figures.kind("sales")[name].title, shown_when_empty=N_("Not given"))
    rows = _sold(figures, ask, name).sort_values("total", ascending=False, kind="stable")
    fields = (field, CURRENCY, _LINES, _TOTAL)
    return _ranking(title, fields, rows, ask, lambda one: tables.shown(one, field), behind)


def _ranking(
    title: str,
    fields: Sequence[Field],
    rows: pd.DataFrame,
    ask: Ask,
    label: Callable[[Record], str],
    behind: Callable[[Record], Rows],
) -> Report:
    currencies = tables.currencies_of(rows, ask)
    charted = tables.in_currency(rows, currencies)
    chart = tables.bars(title, _unit(currencies), charted, fields, label, [_TOTAL], behind)
    return Report(fields, rows, behind, chart, currencies=currencies)


def _span(text: str, period: Period) -> tuple[datetime.date, datetime.date]:
    """The first and last days of a date's period."""
    day = datetime.date.fromisoformat(text)
    if period is Period.WEEK:
        return day - datetime.timedelta(day.weekday()), day + datetime.timedelta(6 - day.weekday())
    if period is Period.MONTH:
        following = (day.replace(day=28) + datetime.timedelta(4)).replace(day=1)
        return day.replace(day=1), following - datetime.timedelta(1)
    return day, day


def revenue(figures: Figures, ask: Ask) -> Report:
    def behind(one: Record) -> Rows:
        if not one["date"]:
            return _lines([same("date", "")], one)
        first, last = _span(one["date"], ask.period)
        ends = max(first, ask.since or first).isoformat(), min(last, ask.until or last).isoformat()
        return _lines(tables.between("date", *ends), one)

    rows = _sold(figures, ask, "date")
    dated = col.filled(rows["date"])
    starts = col.map_distinct(rows["date"], lambda d: _span(d, ask.period)[0].isoformat(), dated)
    rows = _summed(rows.assign(date=starts), ["date"])
    day = _DAY if ask.period is Period.DAY else replace(_DAY, title=N_("From"))
    fields, currencies = (day, CURRENCY, _LINES, _QUANTITY, _TOTAL), tables.currencies_of(rows, ask)
    charted, marks = tables.in_currency(rows, currencies), []
    for one in charted[col.filled(charted["date"])].to_dict("records"):
        first, last = (end.toordinal() for end in _span(one["date"], ask.period))
        column = first - 0.5, last + 0.5, tables.plain(one, _TOTAL)
        label = display.month(one["date"]) if ask.period is Period.MONTH else tables.shown(one, day)
        marks.append(Mark(label, column, tables.tip(one, fields), behind(one)))
    note = _("In all: {total} {currency}.").format(
        total=display.shown(sum(charted["total"].tolist()), _TOTAL.type),
        currency="".join(currencies[:1]),
    )
    if undated := int(charted[COUNT][~col.filled(charted["date"])].sum()):
        note += " " + _("Lines with no date, which are not in the chart: {count}.").format(
            count=display.number(undated)
        )
    chart = Chart(
        Style.COLUMNS,
        _(_TITLES[ask.period]),
        marks,
        Axis(_("Date"), Scale.DAYS),
        Axis(_unit(currencies)),
    )
    return Report(fields, rows, behind, chart, note if currencies else "", currencies)
