"""A report, what can be asked of one, and what it may ask of the database."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

import pandas as pd

from huellitas_desktop.tables.chart import Chart
from huellitas_desktop.tables.query import Rows
from huellitas_desktop.tables.schema import Field

Record = Mapping[Any, Any]
BARE_NAME = "bare_name"
"""To group by: the name of a line that has no sku. Beside the sku, it makes the item."""
COUNT = "count"


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


@dataclass(frozen=True)
class Ask:
    """Each report heeds those that it declares."""

    kind: str = "products"
    currency: str | None = None
    """The one to chart; otherwise the commonest."""
    since: datetime.date | None = None
    until: datetime.date | None = None
    period: Period = Period.DAY
    split: str | None = None
    split_field: str = "price"
    """The field whose coverage is charted for each part of the split."""
    spec: str = "stall_torque_ozin"
    product: str = ""
    log: bool | None = None
    """Otherwise where the figures are skewed."""
    with_fine: bool = False
    store: str | None = None
    today: datetime.date | None = None
    """Otherwise the shop's."""


@dataclass(frozen=True, eq=False)
class Report:
    fields: Sequence[Field]
    rows: pd.DataFrame
    """In stored form. There may be further columns, for `behind`."""
    behind: Callable[[Record], Rows]
    chart: Chart | None = None
    note: str = ""
    currencies: Sequence[str] = ()
    """Those that could be charted, the charted one first."""
    leading: Sequence[Field] = ()
    """Shown first to a reader. Files keep the order of `fields`."""
    stores: Sequence[str] = ()
    """Those that it could be asked about."""

    @property
    def for_reading(self) -> list[Field]:
        return list(dict.fromkeys((*self.leading, *self.fields)))

    def as_charted(self) -> "Report":
        """With only the rows in the chart's currency."""
        if len(self.currencies) < 2:
            return self
        return replace(self, rows=self.rows[self.rows["currency"] == self.currencies[0]])

    def record(self, position: int) -> Record:
        return self.rows.iloc[[position]].to_dict("records")[0]
