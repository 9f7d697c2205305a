"""Sale lines gathered by item, category, store, hour and the like."""

import datetime
from collections.abc import Callable, Sequence

import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.catalogue.aliases import as_heirs, heirs
from huellitas_desktop.shop.lines.strangers import stranger_keys
from huellitas_desktop.shop.reporting import filters, tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.tables import same
from huellitas_desktop.tables.keys import loose_name
from huellitas_desktop.tables.query import Condition, Filter, Rows
from huellitas_desktop.tables.report import COUNT, Ask, Record
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display

BY = {
    "item": N_("Product"),
    "category": N_("Category"),
    "brand": N_("Brand"),
    "supplier": N_("Supplier"),
    "store": N_("Store"),
    "month": N_("Month"),
    "weekday": N_("Day of the week"),
    "hour": N_("Hour"),
}
IN_ORDER = ("month", "weekday", "hour")
_NEEDS = {
    "item": ("product_id", "sku", "name"),
    "store": ("store",),
    "hour": ("time",),
    "month": ("date",),
    "weekday": ("date",),
}
_FOUND_BY = {
    "item": "written",
    "store": "store",
    "hour": "time",
    "month": "date",
    "weekday": "date",
}


def field_of(by: str) -> Field:
    empty = N_("No store") if by == "store" else N_("Not given")
    return Field("group", BY[by], shown_when_empty=empty, is_month=by == "month")


def needed_by(by: str) -> tuple[str, ...]:
    """The columns of a line that `with_groups` reads."""
    return (*_NEEDS.get(by, ("product_id",)), "currency")


def with_groups(figures: Figures, lines: pd.DataFrame, by: str) -> pd.DataFrame:
    """Each line's `key`, and the `group` and `name` by which people know it."""

    def of_its_product(values: pd.DataFrame) -> pd.DataFrame:
        ids = as_heirs(lines["product_id"], heirs(figures.database))
        return col.aligned(values, figures.once(filters.catalogue)["product_id"], ids)

    if by == "item":
        product = of_its_product(figures.once(filters.catalogue)[["sku", "name"]])
        key, strangers = product["sku"].copy(), ~col.filled(product["sku"])
        key[strangers] = stranger_keys(lines[strangers])
        return lines.assign(
            key=key,
            written=col.first_filled(lines["sku"], lines["name"]),
            group=col.first_filled(product["sku"], lines["sku"], lines["name"]),
            name=col.first_filled(product["name"], lines["name"]),
        )
    if by in filters.OF_PRODUCTS:
        ours = figures.once(filters.catalogue).assign(**{COUNT: 1})
        group = of_its_product(tables.unified(ours, by).to_frame(by))[by]
    elif by == "store":
        group = lines["store"]
    elif by == "hour":
        group = col.map_distinct(lines["time"], lambda time: time and f"{time[:2]}:00")
    elif by == "month":
        group = col.map_distinct(lines["date"], lambda day: day[:7])
    else:
        key = col.map_distinct(lines["date"], lambda day: day and str(_weekday(day)))
        group = col.map_distinct(key, lambda number: number and display.weekday(int(number)))
        return lines.assign(key=key, group=group, name=group)
    return lines.assign(key=col.map_distinct(group, loose_name), group=group, name=group)


def _weekday(day: str) -> int:
    return datetime.date.fromisoformat(day).weekday()


def summed(lines: pd.DataFrame, sums: Sequence[str]) -> pd.DataFrame:
    """Of lines `with_groups`, a row for each key and currency."""
    numbers = col.group_numbers([lines["key"], lines["currency"]])
    lines = lines.reset_index(drop=True)
    groups = lines[[COUNT, *sums]].groupby(numbers)
    first = lines[["key", "currency", "group", "name"]].iloc[groups[COUNT].idxmax().to_numpy()]
    return pd.concat(
        [first.reset_index(drop=True), groups.sum(min_count=1).reset_index(drop=True)], axis=1
    )


def finder(figures: Figures, ask: Ask, by: str, lines: pd.DataFrame) -> Callable[[Record], Rows]:
    """What gives the lines behind a group's row. `lines` are `with_groups`."""
    common, name = filters.of_sales(figures, ask), _FOUND_BY.get(by, "product_id")

    def behind(one: Record) -> Rows:
        values = dict.fromkeys(lines[name][col.mask(lines["key"] == one["key"])].tolist())
        own = tuple(None if pd.isna(value) or value == "" else value for value in values)
        wanted = Filter(
            name, Condition.AMONG, own, f"{_(BY[by])}: {tables.shown(one, field_of(by))}"
        )
        if by == "item":
            wanted = Filter("sku", Condition.ITEM, tuple(text or "" for text in own) or ("",))
        return Rows("sales", (wanted, *common, same("currency", one["currency"])))

    return behind
