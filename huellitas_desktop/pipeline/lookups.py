"""What rules may ask of the database and of the translation service."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
import peewee as pw

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.tables.keys import plain_name
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.shop.catalogue.links import LINKS
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.sources.translator import LIBRE
from huellitas_desktop.sources.translator import Translator
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records import runs
from huellitas_desktop.store.records import translations


@dataclass(frozen=True)
class DatabaseLookups:
    database: pw.Database
    translator: Translator | None
    progress: Progress

    def catalogue(self, fields: Sequence[str]) -> pd.DataFrame:
        return self.stored(PRODUCTS, fields)

    def stored(self, kind: Schema, fields: Sequence[str]) -> pd.DataFrame:
        return rows.everything(self.database, kind, fields)

    def last_counts(self, kind: Schema) -> Mapping[str, int]:
        return {
            plain_name(source): count for source, count in runs.source_counts(self.database, kind)
        }

    def links(self, supplier: str) -> Mapping[str, tuple[str, str]]:
        keys = rows.keys_under(self.database, LINKS, [plain_name(supplier)], self.progress)
        found = rows.for_keys(self.database, LINKS, keys, self.progress)[["code", "sku", "name"]]
        return {code: (sku, name) for code, sku, name in found.to_numpy().tolist()}

    def known_translations(self, texts: Sequence[str]) -> set[tuple[str, str]]:
        known = translations.find(self.database, texts)
        return {(original, text) for (original, _language), text in known.items()}

    def translate(self, texts: Sequence[str], language: str) -> tuple[Mapping[str, str], str]:
        # Those of no known service may be from a LibreTranslate request that mixed languages.
        is_libre = self.translator is not None and self.translator.service == LIBRE
        known = dict(translations.find(self.database, texts, of_known_service=is_libre))
        missing, failure = [text for text in texts if (text, language) not in known], ""
        if missing and self.translator is None:
            sentence = N_(
                "Translation is off, because it sends text out of this computer. Choose a "
                "service in Settings, or import without translating."
            )
            raise Refusal("translation-off", Message(sentence))
        if self.translator:
            self.translator.learn(missing, language, self.progress)
            known, failure = self.translator.learned | known, self.translator.failure
        return {original: text for (original, to), text in known.items() if to == language}, failure
