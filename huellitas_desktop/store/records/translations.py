"""Translations already paid for, each beside its original."""

import hashlib
from collections.abc import Mapping, Sequence

import peewee as pw

from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.records.models import Translation

Translations = Mapping[tuple[str, str], str]
"""From an original and a language."""


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def find(
    database: pw.Database, originals: Sequence[str], *, of_known_service: bool = False
) -> Translations:
    condition, values = bulk.among(database, "original_hash", list(map(_hash, originals)))
    if of_known_service:
        condition += " AND service IS NOT NULL"
    names = ("original", "language", "translation")
    found = bulk.select(database, Translation, names, f"WHERE {condition}", values)
    return {(original, language): text for original, language, text in found.to_numpy().tolist()}


def keep(database: pw.Database, translations: Translations, service: str) -> None:
    """In the place of any that were there. The caller holds the writer lock."""
    rows = (
        {
            "original_hash": _hash(original),
            "original": original,
            "language": language,
            "translation": text,
            "service": service,
        }
        for (original, language), text in translations.items()
    )
    for some in pw.chunked(rows, 150):
        Translation.insert_many(some).bind(database).on_conflict(
            conflict_target=[Translation.original_hash, Translation.language],
            preserve=[Translation.translation, Translation.service],
        ).execute()
