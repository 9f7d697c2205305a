"""The prices and costs that products have had."""

import numpy as np
import pandas as pd

from huellitas_desktop.shop.reporting.figures import Figures, of_the_catalogue
from huellitas_desktop.store.cache.columns import every_version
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


def _versions(figures: Figures, names: list[str]) -> pd.DataFrame:
    """By product and run."""
    found = every_version(figures.database, figures.kind("products"), names, figures.progress)
    order = np.lexsort([found[name].to_numpy(np.int64) for name in ("run_id", "product_id")])
    return found.iloc[order].reset_index(drop=True)


@of_the_catalogue
def changes_of(figures: Figures, name: str) -> pd.DataFrame:
    """Each `amount` that a `price` or a `cost` has had, in turn, with the run that set it.

    It is dated as its file was, or else by the day of the run. Estimates are left out.
    """
    names = ["product_id", "run_id", name, _CURRENCIES[name]]
    found = _versions(figures, [*names, "price_estimated"])
    is_estimate = col.mask(found["price_estimated"] == 1) & (name == "price")
    found = found[names][col.mask(found[name] > 0) & ~is_estimate]
    found = found.set_axis(["product_id", "run_id", "amount", "currency"], axis=1)
    same = (found["product_id"], found["amount"], found["currency"])
    found = found[np.any([col.differs(one, one.shift()) for one in same], axis=0)]
    made = figures.once(dated_runs)
    about = col.aligned(made[["date", "by_hand", "source"]], made["run_id"], found["run_id"])
    return pd.concat([found, about], axis=1).reset_index(drop=True)


@of_the_catalogue
def first_seen(figures: Figures) -> pd.DataFrame:
    """Each `product_id`, with the `date` on which it joined the catalogue."""
    every = _versions(figures, ["product_id", "run_id"])
    firsts = every.drop_duplicates("product_id", ignore_index=True)
    made = figures.once(dated_runs)
    return firsts.assign(**col.aligned(made[["date"]], made["run_id"], firsts["run_id"]))
