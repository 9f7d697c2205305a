"""What each supplier asks."""

from dataclasses import replace
from datetime import date

import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.reporting import filters, tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.tables import its_product
from huellitas_desktop.shop.suppliers.offers import OFFERS
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.data.row_models import journal_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.tables.keys import KEY, loose_name
from huellitas_desktop.tables.report import Ask, Report
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType


def offers(figures: Figures, ask: Ask) -> Report:
    products = filters.products(figures, replace(ask, supplier=None))
    found = rows.whole_table(figures.database, OFFERS)
    found = found[col.among(found["product_id"], products["product_id"])]
    ours = col.aligned(products[["sku", "name"]], products["product_id"], found["product_id"])
    found = found.assign(
        item=ours["sku"],
        name=ours["name"],
        currency=found["cost_currency"],
    )
    least = found.groupby(["item", "currency"])["cost"].transform("min")
    found = found.assign(cheapest=(found["cost"] == least).astype("Int64"))
    fields = (
        tables.ITEM,
        tables.NAME,
        OFFERS["supplier"],
        OFFERS["code"],
        tables.CURRENCY,
        OFFERS["cost"],
        OFFERS["dated"],
        Field("cheapest", N_("Cheapest"), FieldType.YES_NO),
    )
    note = _(
        "A product's cost is the offer of its own supplier. To choose another, correct the "
        "product's supplier in Data."
    )
    return Report(
        fields,
        col.sorted_by(_theirs(found, ask), ["item", "currency", "cost"]),
        its_product,
        hint=note,
    )


def _theirs(offers: pd.DataFrame, ask: Ask) -> pd.DataFrame:
    return (
        offers[col.mask(offers["supplier_key"] == loose_name(ask.supplier))]
        if ask.supplier
        else offers
    )


def cost_changes(figures: Figures, ask: Ask) -> Report:
    """Each offer beside the last one that differed from it, the largest rise first."""
    products = filters.products(figures, replace(ask, supplier=None))
    names = [KEY, "run_id", "cost", "cost_currency"]
    now = rows.whole_table(figures.database, OFFERS)
    earlier = bulk.select(figures.database, journal_of(OFFERS), names).sort_values(
        "run_id", ascending=False
    )
    current = col.aligned(now[names[2:]], now[KEY], earlier[KEY])
    same_currency = ~col.differs(earlier["cost_currency"], current["cost_currency"])
    earlier = earlier[
        same_currency
        & col.differs(earlier["cost"], current["cost"])
        & col.mask(earlier["cost"] > 0)
    ]
    ours = col.aligned(products[["sku", "name"]], products["product_id"], now["product_id"])
    found = now.assign(
        item=ours["sku"],
        name=ours["name"],
        currency=now["cost_currency"],
        old=col.aligned(earlier[["cost"]], earlier[KEY], now[KEY])["cost"],
        new=now["cost"],
    )
    first, last = (
        (day or end).isoformat() for day, end in ((ask.since, date.min), (ask.until, date.max))
    )
    found = found[
        col.filled(found["old"])
        & col.filled(found["item"])
        & col.mask(found["dated"].between(first, last))
    ]
    found = _theirs(found, ask)
    found = found.assign(percent=tables.percent(found["new"] - found["old"], found["old"]))
    found = found.sort_values(["percent", "item"], ascending=[False, True], ignore_index=True)
    change = tables.number("percent", N_("Change (%)"))
    fields = (
        *(tables.ITEM, tables.NAME, OFFERS["supplier"], tables.CURRENCY),
        tables.money("old", N_("Old cost")),
        tables.money("new", N_("New cost")),
        change,
        OFFERS["dated"],
    )
    title = _("Which costs rose most?")
    chart = tables.bars(
        title, str(change.label), found, fields, tables.name_or_item, [change], its_product
    )
    return Report(fields, found, its_product, chart)
