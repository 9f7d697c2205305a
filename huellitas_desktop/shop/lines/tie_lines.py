"""Ties each line of a file to its product."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.catalogue.identities import Identities
from huellitas_desktop.shop.catalogue.matcher import Item, Match, Matcher, Way, items_of
from huellitas_desktop.shop.catalogue.problems import UNKNOWN_LINK
from huellitas_desktop.shop.catalogue.proposals.for_rows import is_open, with_sure_links
from huellitas_desktop.shop.lines.fields import since_run
from huellitas_desktop.shop.lines.problems import BARE_CODE, NOT_THAT_PRODUCT, WHICH_PRODUCT
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.coded import first_of_each
from huellitas_desktop.values.columns import Column, Integers

SAID = ["sku", "name", "variant"]
"""What a line says of its product."""


def suppliers_of(lines: pd.DataFrame) -> Column:
    return lines["supplier"] if "supplier" in lines else col.repeated("", lines.index)


def distinct_items(lines: pd.DataFrame) -> tuple[Integers, list[str], list[Item]]:
    """For each line a place in the two lists, which have each different supplier and item once."""
    suppliers = suppliers_of(lines)
    at = col.group_numbers([suppliers, *(lines[name] for name in SAID)])
    first = first_of_each(at)
    return at, suppliers.iloc[first].tolist(), items_of(lines[SAID].iloc[first])


@dataclass(frozen=True)
class TieLines(Rule):
    name = "tie-lines"
    stage = Stage.IDENTITY
    template = N_(
        "Find each line's product by its code, a remembered code, its barcode or its name"
    )

    def apply(self, batch: Batch, context: Context) -> Batch:
        return with_sure_links(self._tie, batch, context)

    def _tie(self, batch: Batch, context: Context) -> Batch:
        matcher, chosen, index = Matcher(context.database), context.recipe.links, batch.values.index
        if not matcher.by_sku and not chosen:
            return batch
        at, suppliers, items = distinct_items(batch.values)
        matches = list(map(partial(matcher.find, chosen=chosen), items, suppliers))
        self.check(batch, context, matcher, items, matches)
        to_link = [item.alias in chosen for item in items]
        linkable = [
            is_open(matcher, *pair, context.recipe) for pair in zip(items, suppliers, strict=True)
        ]
        identities = Identities.of(items, matches, at, batch["name"], to_link, linkable)
        ids = col.integers(pa.array([match.carried_id for match in matches], pa.int64()))
        batch = replace(
            batch.with_fact(identities), inner={"product_id": col.spread(ids, at, index)}
        )
        details = col.spread(col.texts(match.detail for match in matches), at, index)
        for cause, ways in (
            (UNKNOWN_LINK, [Way.UNKNOWN_LINK]),
            (NOT_THAT_PRODUCT, [Way.OTHER_NAME, Way.CODE_REUSED]),
            (WHICH_PRODUCT, [Way.SEVERAL]),
            (BARE_CODE, [Way.BARE_SKU]),
        ):
            where = np.array([match.way in ways for match in matches], dtype=bool)[at]
            batch = batch.flag(cause, where, sku=details, stored=details, name=batch["name"])
        return batch

    def check(
        self,
        batch: Batch,
        context: Context,
        matcher: Matcher,
        items: list[Item],
        matches: list[Match],
    ) -> None:
        """Asks whatever has to be settled before the matches can be trusted."""


def with_stored_ties(batch: Batch, moves_on: str) -> Batch:
    """A stored line keeps its product, and its place before or after a count of that same day."""
    stored, found = batch.stored, batch.fact(Identities)
    if batch.is_new.all():
        return batch
    inner = dict(batch.inner)
    if found:
        renamed = col.differs(stored["name"], batch.merged("name"))
        renamed |= col.differs(stored["variant"], batch.merged("variant"))
        anew = ~col.filled(stored["product_id"]) | renamed | col.mask(found.to_link)
        inner["product_id"] = stored["product_id"].mask(anew, inner["product_id"])
    redated = col.differs(stored[moves_on], batch.merged(moves_on))
    inner["since_run"] = col.emptied(since_run(stored), redated)
    return replace(batch, inner=inner)
