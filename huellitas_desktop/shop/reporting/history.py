"""The prices and costs that products have had."""

import pandas as pd

from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.store.data.row_models import journal_of, rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.records import runs
from huellitas_desktop.values import columns as col

_CURRENCIES = {"price": "currency", "cost": "cost_currency"}


def dated_runs(figures: Figures) -> pd.DataFrame:
    found, zone = runs.find(figures.database, whole=False), figures.settings.now.tzinfo
    days = (one.dated or one.started.astimezone(zone).date() for one in found)
    return pd.DataFrame(
        {
            "run_id": pd.Series([one.id for one in found], dtype="Int64"),
            "date": col.texts(day.isoformat() for day in days),
            "by_hand": pd.Series([int(not one.source_hash) for one in found], dtype="Int64"),
            "source": col.texts(one.source for one in found),
        }
    )


def changes_of(figures: Figures, name: str, product_id: int | None = None) -> pd.DataFrame:
    """Each `amount` that a `price` or a `cost` has had, in turn, with the run that set it.

    It is dated as its file was, or else by the day of the run. Estimates are left out.
    """
    kind, currency = figures.kind("products"), _CURRENCIES[name]
    where = f"WHERE {name} > 0" + (" AND price_estimated IS NOT TRUE" if name == "price" else "")
    where += "" if product_id is None else f" AND product_id = {product_id:d}"
    names = ["product_id", "run_id", name, currency]
    found = pd.concat(
        bulk.select(figures.database, of(kind), names, where) for of in (journal_of, rows_of)
    ).set_axis(["product_id", "run_id", "amount", "currency"], axis=1)
    found = found.sort_values(["product_id", "run_id"], ignore_index=True)
    same = found[["product_id", "amount", "currency"]]
    found = found[col.mask((same != same.shift()).fillna(True).any(axis=1))]
    made = figures.once(dated_runs)
    about = col.aligned(made[["date", "by_hand", "source"]], made["run_id"], found["run_id"])
    return pd.concat([found, about], axis=1).reset_index(drop=True)


def first_seen(figures: Figures) -> pd.DataFrame:
    """Each `product_id`, with the `date` on which it joined the catalogue."""
    every = pd.concat(
        bulk.select(figures.database, of(figures.kind("products")), ["product_id", "run_id"])
        for of in (journal_of, rows_of)
    )
    firsts = every.sort_values("run_id").drop_duplicates("product_id", ignore_index=True)
    made = figures.once(dated_runs)
    return firsts.assign(**col.aligned(made[["date"]], made["run_id"], firsts["run_id"]))
