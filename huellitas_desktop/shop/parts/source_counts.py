"""How many parts each source brings, beside how many it brought before."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.parts.problems import FEWER_ROWS
from huellitas_desktop.store.records import runs
from huellitas_desktop.tables import keys
from huellitas_desktop.values import columns as col


@dataclass(frozen=True)
class RowsBySource:
    counts: dict[str, int]


@dataclass(frozen=True)
class SourceCounts(Rule):
    name = "source-counts"
    stage = Stage.CHECKS
    template = N_("Warn when a source brings far fewer rows than last time")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.recipe.only_lines is not None:
            return batch
        sources = col.emptied(
            col.map_distinct(batch["source"], lambda text: f"={keys.plain_name(text)}"), batch.aside
        )
        earlier = runs.source_counts(context.database, batch.kind)
        before, counts = {keys.plain_name(source): count for source, count in earlier}, {}
        for source in sources[col.filled(sources)].unique():
            rows = col.mask(sources == source)
            title, count = str(batch["source"][rows].iloc[0]), int(rows.sum())
            counts[title] = count
            if count * 2 <= (last := before.get(source[1:], 0)):
                first = rows & batch.sound & (np.cumsum(rows & batch.sound) == 1)
                batch = batch.flag(
                    FEWER_ROWS, first, source=title, count=str(count), last=str(last)
                )
        return batch.with_fact(RowsBySource(counts))


def rows_by_source(batch: Batch) -> dict[str, int]:
    return found.counts if (found := batch.fact(RowsBySource)) else {}
