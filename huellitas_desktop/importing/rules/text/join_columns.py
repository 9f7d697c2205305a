"""Several columns' text as one."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rule import Context, Rule, Stage, source_text
from huellitas_desktop.values import columns as col


@dataclass(frozen=True)
class JoinColumns(Rule):
    name = "join-columns"
    stage = Stage.TEXT
    title = N_("Join columns")
    template = N_("Join {sources} into {into}")
    sources: tuple[str, ...] = option(N_("Join"), Input.SOURCES)
    separator: str = option(N_("With this between"), Input.TEXT, " ", optional=True)
    into: str = option(N_("Into"), Input.FIELD, "name")

    @property
    def writes(self) -> tuple[str, ...]:
        return (self.into,)

    def apply(self, batch: Batch, context: Context) -> Batch:
        parts = [source_text(batch, source) for source in self.sources]
        return batch.change(self.into, col.tidied(col.joined_filled(parts, self.separator)))
