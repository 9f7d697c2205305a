"""Which part a row is, and how many each source brings."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from huellitas_desktop.core import columns as col
from huellitas_desktop.core import keys, problems
from huellitas_desktop.core.batch import SOURCES, Batch
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.names import related
from huellitas_desktop.core.question import Asked, Blank, Choice, Question, Topic
from huellitas_desktop.core.recipe import Answer
from huellitas_desktop.core.rule import Context, Rule, Stage


def _identities(rows: pd.DataFrame) -> col.Column:
    return col.joined(
        [col.map_distinct(rows[n], keys.plain_name) for n in ("source", "name")], keys.SEPARATOR
    )


def _which_source() -> Question:
    text = N_("Which retailer is this file from? Two retailers may use the same codes.")
    none = Choice(Message(N_("Leave it empty")), Answer("constants", "", "source"))
    blank = Blank(Message(N_("It is from")), Answer("constants", None, "source"))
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
        batch = batch.flag(problems.MISSING_ITEM, uncoded & ~col.filled(batch["name"]))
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
        return batch.flag(problems.NEW_SKU, uncoded & ~col.filled(known), "sku", sku=batch["sku"])


@dataclass(frozen=True)
class SourceCounts(Rule):
    name = "source-counts"
    stage = Stage.CHECKS
    template = N_("Warn when a source brings far fewer rows than last time")

    def apply(self, batch: Batch, context: Context) -> Batch:
        # With no source, two retailers' codes can meet.
        names, stored = batch["name"], batch.stored["name"]
        clash = (
            ~col.filled(batch["source"])
            & col.filled(names)
            & col.filled(stored)
            & (not context.recipe.allow_renames)
        )
        clash[np.flatnonzero(clash)] = [
            not related(*pair) for pair in zip(names[clash], stored[clash], strict=True)
        ]
        site, stored_site = _sites(batch["url"]), _sites(batch.stored["url"])
        elsewhere = col.filled(site) & col.filled(stored_site) & col.mask(site != stored_site)
        elsewhere &= ~col.filled(batch["source"]) & ~clash & (not context.recipe.allow_renames)
        batch = batch.flag(problems.OTHER_RETAILER, elsewhere, "url", stored=stored_site)
        batch = batch.flag(problems.UNRELATED_NAME, clash, "name", stored=stored, name=names)
        if context.recipe.amendment or context.recipe.only_lines is not None:
            return batch
        sources = col.emptied(
            col.map_distinct(batch["source"], lambda text: f"={keys.plain_name(text)}"), batch.aside
        )
        before, counts = context.lookups.last_counts(batch.kind), {}
        for source in sources[col.filled(sources)].unique():
            rows = col.mask(sources == source)
            title, count = str(batch["source"][rows].iloc[0]), int(rows.sum())
            counts[title] = count
            if count * 2 <= (last := before.get(source[1:], 0)):
                first = rows & batch.sound & (np.cumsum(rows & batch.sound) == 1)
                batch = batch.flag(
                    problems.FEWER_ROWS, first, source=title, count=str(count), last=str(last)
                )
        return replace(batch, reports={**batch.reports, SOURCES: counts})
