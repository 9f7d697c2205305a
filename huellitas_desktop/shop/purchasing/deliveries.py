"""How long orders take to come."""

import pandas as pd

from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.tables.keys import loose_name
from huellitas_desktop.values import columns as col


def days_to_deliver(figures: Figures) -> pd.DataFrame:
    """For each delivery against an order: its supplier, and the days that it took."""
    lines = figures.grouped(
        "orders", ("supplier", "order_id", "order_date", "shipment_date"), filled=["delivery_note"]
    )
    ordered, shipped = (
        pd.to_datetime(lines[n], format="ISO8601") for n in ("order_date", "shipment_date")
    )
    order = [col.map_distinct(lines["supplier"], loose_name), lines["order_id"]]
    of_its_order = ordered.groupby(order).transform("min").where(col.filled(lines["order_id"]))
    lines["days"] = (shipped - ordered.fillna(of_its_order)).dt.days
    # Where notes say when an order came, its own date was only the one expected.
    is_note = lines["filled_delivery_note"] > 0
    lines = lines[col.mask(is_note | ~is_note.groupby(order).transform("any"))]
    return lines[
        col.mask(lines["days"] >= 0) & col.mask(lines["shipment_date"] <= figures.today.isoformat())
    ]
