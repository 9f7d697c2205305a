"""What a row's name has to be: there, and not another product's."""

from dataclasses import dataclass

import numpy as np

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import MISSING, UNRELATED_NAME
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.catalogue.identities import Identities
from huellitas_desktop.shop.catalogue.sizes import contradict
from huellitas_desktop.shop.product_files.problems import OTHER_SIZE
from huellitas_desktop.store.records import translations
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.names import related


@dataclass(frozen=True)
class SameProduct(Rule):
    name = "same-product"
    stage = Stage.STORED
    template = N_("Hold a row whose code is stored under an unrelated name")

    def apply(self, batch: Batch, context: Context) -> Batch:
        found = batch.fact(Identities)
        if context.recipe.allow_renames or context.recipe.supplier or found is None:
            return batch
        field, stored = "name", batch.stored["name"]
        known = stored
        if not batch.provides("name") and (batch.provides("price") or batch.provides("cost")):
            # A price list that calls its names descriptions.
            field, known = "description", col.joined([stored, batch.stored["description"]], " ")
        names = batch[field]
        by_code = ~batch.is_new & ~col.mask(found.linked)
        unrelated = by_code & col.filled(names) & col.mask(names != stored)
        known_before = translations.find(context.database, names[unrelated].tolist())
        translated = {(original, text) for (original, _language), text in known_before.items()}
        unrelated[np.flatnonzero(unrelated)] = [
            (name, ours) not in translated and not related(name, all_ours)
            for name, ours, all_ours in zip(
                *(side[unrelated].tolist() for side in (names, stored, known)), strict=True
            )
        ]
        batch = batch.flag(UNRELATED_NAME, unrelated, field, stored=stored, name=names)

        old = col.joined_filled([stored, batch.stored["variant"]], " ")
        new = col.joined_filled([col.first_filled(names, stored), batch.merged("variant")], " ")
        other = (
            by_code
            & ~unrelated
            & col.differs(old, new)
            & (col.filled(names) | col.filled(batch["variant"]))
        )
        other[np.flatnonzero(other)] = list(
            map(contradict, old[other].tolist(), new[other].tolist())
        )
        return batch.flag(OTHER_SIZE, other, field, stored=old, name=new)


@dataclass(frozen=True)
class ProductNeeds(Rule):
    name = "product-needs"
    stage = Stage.STORED
    template = N_("Require a name for a new product, or else take its description")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if not batch.provides("name"):
            batch = batch.change(
                "name",
                col.first_filled(batch["name"], col.emptied(batch["description"], ~batch.is_new)),
            )
        return batch.flag(MISSING, batch.is_new & batch.lacks("name"), "name")
