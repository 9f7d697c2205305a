"""Product text in another language."""

import re
from dataclasses import dataclass

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.importing.options import Input
from huellitas_desktop.importing.options import option
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage

_FIELDS = {
    "names": ("name",),
    "descriptions": ("description",),
    "categories": ("category", "subcategory"),
}


@dataclass(frozen=True)
class Translate(Rule):
    name = "translate"
    stage = Stage.STORED  # after identity: a product is the same whether or not this works
    title = N_("Translate")
    template = N_("Translate into “{language}”")
    kinds = ("products",)
    language: str = option(N_("Into (a code, such as es)"), Input.TEXT, "es")
    names: bool = option(N_("Names"), Input.SWITCH, True)
    descriptions: bool = option(N_("Descriptions"), Input.SWITCH, True)
    categories: bool = option(N_("Categories"), Input.SWITCH, True)

    def complaint(self, kind: Schema) -> Message | None:
        if complaint := super().complaint(kind):
            return complaint
        if not re.fullmatch(r"[a-z]{2,3}(-[A-Za-z]{2,4})?", self.language):
            return Message(N_("“{code}” is not a language's code, such as es."), code=self.language)
        return None

    def apply(self, batch: Batch, context: Context) -> Batch:
        names = [name for part, fields in _FIELDS.items() if getattr(self, part) for name in fields]
        # Only rows that will load are sent anywhere.
        wanted = {
            n: batch.sound & col.matches(batch[n], r"\pL") & ~batch.is_edited(n) for n in names
        }
        texts = dict.fromkeys(text for name in names for text in batch[name][wanted[name]].tolist())
        known, reason = context.lookups.translate(list(texts), self.language)
        for name in names:
            missed = wanted[name] & ~col.mask(batch[name].isin(list(known)))
            batch = batch.flag(problem.NOT_TRANSLATED, missed, name, reason=reason)
            batch = batch.change(
                name, col.map_distinct(batch[name], lambda t: known.get(t, t), wanted[name])
            )
        return batch
