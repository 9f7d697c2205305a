"""Product text in another language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.catalogue.problems import NOT_TRANSLATED
from huellitas_desktop.sources.translator import LIBRE
from huellitas_desktop.store.records import translations
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col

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
        names = [name for part, fields in _FIELDS.items() if vars(self)[part] for name in fields]
        # Only rows that will load are sent anywhere.
        wanted = {
            n: batch.sound & col.matches(batch[n], r"\pL") & ~batch.is_edited(n) for n in names
        }
        texts = dict.fromkeys(text for name in names for text in batch[name][wanted[name]].tolist())
        known, reason = _translations(list(texts), self.language, context)
        for name in names:
            missed = wanted[name] & ~col.mask(batch[name].isin(list(known)))
            batch = batch.flag(NOT_TRANSLATED, missed, name, reason=reason)
            batch = batch.change(
                name, col.map_distinct(batch[name], lambda t: known.get(t, t), wanted[name])
            )
        return batch


def _translations(
    texts: Sequence[str], language: str, context: Context
) -> tuple[Mapping[str, str], str]:
    """Those that could be translated, and why the others could not."""
    # Those of no known service may be from a LibreTranslate request that mixed languages.
    is_libre = context.translator is not None and context.translator.service == LIBRE
    known = dict(translations.find(context.database, texts, of_known_service=is_libre))
    missing, failure = [text for text in texts if (text, language) not in known], ""
    if missing and context.translator is None:
        sentence = N_(
            "Translation is off, because it sends text out of this computer. Choose a "
            "service in Settings, or import without translating."
        )
        raise Refusal("translation-off", Message(sentence))
    if context.translator:
        context.translator.learn(missing, language, context.progress)
        known, failure = context.translator.learned | known, context.translator.failure
    return {original: text for (original, to), text in known.items() if to == language}, failure
