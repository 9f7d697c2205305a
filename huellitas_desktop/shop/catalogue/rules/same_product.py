"""A stored code that arrives with another product's name."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.keys import LINKED
from huellitas_desktop.values.names import related
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage


@dataclass(frozen=True)
class SameProduct(Rule):
    name = "same-product"
    stage = Stage.STORED
    template = N_("Hold a row whose code is stored under an unrelated name")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.recipe.allow_renames:
            return batch
        field, stored = "name", batch.stored["name"]
        known = stored
        if not batch.provides("name") and (batch.provides("price") or batch.provides("cost")):
            # A price list that calls its names descriptions.
            field, known = "description", col.joined([stored, batch.stored["description"]], " ")
        names = batch[field]
        unrelated = (
            ~batch.is_new & col.filled(names) & col.mask(names != stored) & ~col.mask(batch[LINKED])
        )
        translated = context.lookups.known_translations(names[unrelated].tolist())
        unrelated[np.flatnonzero(unrelated)] = [
            (name, ours) not in translated and not related(name, all_ours)
            for name, ours, all_ours in zip(
                *(side[unrelated].tolist() for side in (names, stored, known)), strict=True
            )
        ]
        return batch.flag(problem.UNRELATED_NAME, unrelated, field, stored=stored, name=names)
