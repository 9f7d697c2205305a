"""How many parts each source brings, beside how many it brought before."""

from dataclasses import dataclass, replace

import numpy as np

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import keys
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import SOURCES
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage


@dataclass(frozen=True)
class SourceCounts(Rule):
    name = "source-counts"
    stage = Stage.CHECKS
    template = N_("Warn when a source brings far fewer rows than last time")

    def apply(self, batch: Batch, context: Context) -> Batch:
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
                    problem.FEWER_ROWS, first, source=title, count=str(count), last=str(last)
                )
        return replace(batch, reports={**batch.reports, SOURCES: counts})
