"""Names that have not been parted. Where "María José García" parts is not ours to guess."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.customers.problems import WHOLE_NAME
from huellitas_desktop.values import columns as col


@dataclass(frozen=True)
class WholeNames(Rule):
    name = "whole-names"
    stage = Stage.VALUES
    template = N_("Point out first names that seem to be whole names")

    def apply(self, batch: Batch, context: Context) -> Batch:
        whole = col.matches(batch["first_name"], " ") & (not batch.provides("last_name"))
        return batch.flag(WHOLE_NAME, whole, "first_name")
