"""Lines that stand above a bundle's items, or an order's, and give their sum."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.lines.problems import SUMMARY
from huellitas_desktop.shop.lines.tickets import continues, ticket_numbers
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.numbers import multiply

_MOST_ITEMS = 200


@dataclass(frozen=True)
class Summaries(Rule):
    name = "summaries"
    stage = Stage.VALUES
    template = N_("Leave out a line with no item that is the sum of those under it")

    def apply(self, batch: Batch, context: Context) -> Batch:
        has_item = col.filled(batch["sku"]) | col.filled(batch["name"])
        bare = np.flatnonzero(~has_item[:-1] & has_item[1:] & ~batch.aside[:-1])
        if context.recipe.keep_all_lines or not len(bare):
            return batch
        worth = col.first_filled(multiply(batch["quantity"], batch["price"]), batch["total"])
        cents = worth.to_numpy(np.int64, na_value=0)
        own = col.first_filled(batch["total"], batch["price"]).to_numpy(np.int64, na_value=0)
        found, later, numbered = (
            batch.nowhere(),
            continues(batch),
            col.filled(ticket_numbers(batch)),
        )
        has_quantity = col.filled(batch["quantity"])
        for row in bare.tolist():
            following = slice(row + 1, row + 1 + _MOST_ITEMS)
            # With a quantity and a number of its own, it is a sale whose item was not written down.
            belongs = has_item[following] & (
                later[following] | ~has_quantity[row] | (~numbered[following] & numbered[row])
            )
            sums = np.cumsum(cents[following][: int(np.argmin(np.append(belongs, False)))])
            is_one_ticket = bool(later[row + 1]) and not has_quantity[row]
            found[row] = own[row] != 0 and own[row] in (sums if is_one_ticket else sums[1:])
        return batch.flag(SUMMARY, found & ~batch.was_edited)
