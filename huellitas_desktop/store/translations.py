"""Translations already paid for, each beside its original."""

import hashlib
from collections.abc import Mapping, Sequence

import pandas as pd
import peewee as pw

from huellitas_desktop.core.columns import texts
from huellitas_desktop.store import bulk
from huellitas_desktop.store.models import Translation, table_name

Translations = Mapping[tuple[str, str], str]
"""From an original and a language."""


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def find(database: pw.Database, originals: Sequence[str]) -> Translations:
    condition, values = bulk.among(database, "original_hash", list(map(_hash, originals)))
    names = ("original", "language", "translation")
    found = bulk.select(database, Translation, names, f"WHERE {condition}", values)
    return {(original, language): text for original, language, text in found.to_numpy().tolist()}


def keep(database: pw.Database, translations: Translations) -> None:
    """The caller holds the writer lock."""
    known = find(database, [original for original, _language in translations])
    new = [(_hash(key[0]), *key, text) for key, text in translations.items() if key not in known]
    if new:
        names = ("original_hash", "original", "language", "translation")
        columns = dict(zip(names, map(texts, zip(*new, strict=True)), strict=True))
        bulk.insert(database, table_name(Translation), pd.DataFrame(columns))
