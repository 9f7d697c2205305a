"""What each sale line cost."""

import numpy as np
import pandas as pd

from huellitas_desktop.importing.rules.amounts.price_jumps import is_jump
from huellitas_desktop.shop.catalogue.aliases import MERGES, as_heirs, heirs
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reporting.history import changes_of, dated_runs
from huellitas_desktop.shop.stock.ledger import day_numbers
from huellitas_desktop.shop.stock.portions import portions_of
from huellitas_desktop.store.data import rows
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import UNIT
from huellitas_desktop.values.numbers import multiply

_DAYS = 10**8
"""Above every day's number."""


def _dated_costs(figures: Figures) -> pd.DataFrame:
    """By product and date, without the slips that were corrected.

    Goods sold loose that have no cost of their own take their bag's.
    """
    costs = figures.once(changes_of, "cost")
    by_product, amount = costs.groupby("product_id"), costs["amount"]
    before, after = by_product["amount"].shift(), by_product[["amount", "by_hand"]].shift(-1)

    comes_back = is_jump(before, amount) & col.mask((amount > before) == (amount > after["amount"]))
    costs = costs[
        ~(is_jump(amount, after["amount"]) & (comes_back | col.mask(after["by_hand"] == 1)))
    ]
    own, shares = set(costs["product_id"].tolist()), []
    for loose, portion in portions_of(figures.database).items():
        if loose not in own:
            bag = costs[col.mask(costs["product_id"] == portion.whole_id)]
            each = (bag["amount"] * UNIT * 2 + portion.units) // (2 * portion.units)
            shares.append(
                bag.assign(product_id=col.repeated_integer(loose, bag.index), amount=each)
            )
    costs = pd.concat([costs, *shares])[["product_id", "date", "run_id", "amount", "currency"]]
    return col.sorted_by(costs, ["product_id", "date", "run_id"])


def _costed_as(figures: Figures, lines: pd.DataFrame, costs: pd.DataFrame) -> Column:
    """A product that was merged away keeps its own costs, up to the day of the merge."""
    ids = as_heirs(lines["product_id"], heirs(figures.database))
    merges = rows.everything(figures.database, MERGES, ["product_id", "run_id"])
    merges = merges[col.among(merges["product_id"], costs["product_id"])]
    if merges.empty:
        return ids
    made = figures.once(dated_runs)
    days = col.aligned(made[["date"]], made["run_id"], merges["run_id"])
    until = col.aligned(days, merges["product_id"], lines["product_id"])["date"]
    return ids.mask(col.filled(until) & col.mask(lines["date"] <= until), lines["product_id"])


def costs_of(figures: Figures, lines: pd.DataFrame) -> Column:
    """As on each line's day, or else the earliest known. Nothing in another currency."""
    costs = figures.once(_dated_costs)
    if costs.empty or lines.empty:
        return col.no_integers(lines.index)
    products = pd.Index(costs["product_id"].unique().astype(np.int64))
    known = products.get_indexer(pd.Index(costs["product_id"].to_numpy(np.int64))) * _DAYS
    moments = known + day_numbers(costs["date"])
    ids = _costed_as(figures, lines, costs).to_numpy(np.int64, na_value=0)
    product = products.get_indexer(pd.Index(ids))
    earliest = moments[np.flatnonzero(np.diff(known, prepend=-1))]
    wanted = np.maximum(product * _DAYS + day_numbers(lines["date"]), earliest[product])
    at = np.searchsorted(moments, wanted, side="right") - 1
    cost, currency = (col.spread(costs[name], at, lines.index) for name in ("amount", "currency"))
    return multiply(
        lines["quantity"],
        col.emptied(cost, (product < 0) | col.differs(currency, lines["currency"])),
    )
