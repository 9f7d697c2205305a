"""Which part a row is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import keys
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.values.names import related
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.tables.question import Blank
from huellitas_desktop.tables.question import Choice
from huellitas_desktop.tables.question import Question
from huellitas_desktop.tables.question import Topic
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage


def _identities(rows: pd.DataFrame) -> col.Column:
    return col.joined(
        [col.map_distinct(rows[n], keys.plain_name) for n in ("source", "name")], keys.SEPARATOR
    )


def _which_source() -> Question:
    text = N_("Which retailer is this file from? Two retailers may use the same codes.")
    none = Choice(Message(N_("Leave it empty")), Answer("constants", "", "source"))
    blank = Blank(
        Message(N_("It is from")),
        Answer("constants", None, "source"),
        prompt=N_("The retailer's name"),
    )
    return Question("which-source", Topic.COLUMNS, Message(text), (none,), blank=blank)


def _sites(urls: col.Column) -> col.Column:
    return col.replaced(urls.str.lower(), r"^(?:\w+://)?(?:www\.)?([^/]*).*", r"\1")


@dataclass(frozen=True)
class FindPart(Rule):
    name = "find-part"
    stage = Stage.IDENTITY
    template = N_("Find each part by its source and code, or else by its name")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.attended and not batch.provides("source"):
            raise Asked(_which_source())
        batch = batch.with_values(keys.ALIAS, batch["sku"])
        uncoded = ~col.filled(batch["sku"])
        batch = batch.flag(problem.MISSING_ITEM, uncoded & ~col.filled(batch["name"]))
        uncoded &= col.filled(batch["name"])
        if not uncoded.any():
            return batch
        stored, wanted = (
            context.lookups.stored(batch.kind, ("source", "sku", "name")),
            _identities(batch.values),
        )
        stored = stored[~_identities(stored).duplicated(keep=False)]
        known = col.aligned(stored[["sku"]], _identities(stored), wanted)["sku"]
        made = col.map_distinct(wanted, keys.stable_sku, uncoded)
        batch = batch.with_change("sku", batch["sku"].mask(uncoded, col.first_filled(known, made)))
        return batch.flag(problem.NEW_SKU, uncoded & ~col.filled(known), "sku", sku=batch["sku"])


@dataclass(frozen=True)
class SameRetailer(Rule):
    name = "same-retailer"
    stage = Stage.CHECKS
    template = N_("Hold a part with no source whose code is stored for another part")

    def apply(self, batch: Batch, context: Context) -> Batch:
        unsure = ~col.filled(batch["source"]) & (not context.recipe.allow_renames)
        names, stored = batch["name"], batch.stored["name"]
        clash = unsure & col.filled(names) & col.filled(stored)
        clash[np.flatnonzero(clash)] = [
            not related(*pair) for pair in zip(names[clash], stored[clash], strict=True)
        ]
        site, stored_site = _sites(batch["url"]), _sites(batch.stored["url"])
        elsewhere = col.filled(site) & col.filled(stored_site) & col.mask(site != stored_site)
        batch = batch.flag(
            problem.OTHER_RETAILER, elsewhere & unsure & ~clash, "url", stored=stored_site
        )
        return batch.flag(problem.UNRELATED_NAME, clash, "name", stored=stored, name=names)
