"""Sets a report's figures beside those of an earlier period."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.shop.reporting import periods, tables
from huellitas_desktop.shop.reporting.tables import BEFORE, CHANGE, number
from huellitas_desktop.tables.keys import SEPARATOR
from huellitas_desktop.tables.report import COUNT, Ask, Period
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column

_UNITS_BEFORE = number("quantity_before", N_("Units before"), adds_up=True)
Redate = Callable[[Column], Column]
"""Gives the days of an earlier period those that they stand beside."""


def compared(
    work: Callable[[Ask, Redate], pd.DataFrame], ask: Ask, keys: Sequence[str], value: Field
) -> tuple[pd.DataFrame, list[Field]]:
    """The rows, and any further fields. What had sales only before has a row too."""
    rows = work(ask, lambda dates: dates)
    if (before := periods.earlier(ask)) is None:
        return rows, []

    by_day = "date" in keys and ask.period is Period.DAY

    def forward(text: str) -> str:
        """Day by day, a 31st has no place in a shorter month."""
        day = datetime.date.fromisoformat(text)
        is_doubled = by_day and before.forward(day) == before.forward(day - datetime.timedelta(1))
        return "" if is_doubled else before.forward(day).isoformat()

    def keys_of(some: pd.DataFrame) -> Column:
        return col.joined([some[name] for name in (*keys, "currency")], SEPARATOR)

    old = work(before.ask, lambda dates: col.map_distinct(dates, forward))
    if by_day:
        old = old[col.filled(old["date"])]
    old_keys = keys_of(old)
    gone = old[~col.among(old_keys, keys_of(rows))]
    numbers = {str(name): gone[name] * 0 for name in gone.select_dtypes("integer").columns}
    rows = pd.concat([rows, gone.assign(**numbers | {COUNT: gone[COUNT]})], ignore_index=True)
    then = col.aligned(old[[value.name, "quantity"]], old_keys, keys_of(rows))
    if first := before.loaded_from:
        is_covered = "date" in keys and first < (before.ask.until or first)
        known = col.mask(rows["date"] >= before.forward(first).isoformat()) if is_covered else False
        then = then[np.broadcast_to(known, len(then))].reindex(then.index)
    rows = rows.assign(
        before=then[value.name],
        quantity_before=then["quantity"],
        change_percent=tables.percent(rows[value.name] - then[value.name], then[value.name]),
    )
    return rows, [replace(BEFORE, adds_up=value.adds_up), CHANGE, _UNITS_BEFORE]
