"""The odd prices that a manager has marked as fine."""

import peewee as pw

from huellitas_desktop.store.records.models import FinePrice


def mark_price(database: pw.Database, kind: str, outlier: str, *, fine: bool) -> None:
    if fine:
        FinePrice.insert(kind=kind, outlier=outlier).bind(database).on_conflict_ignore().execute()
    else:
        same = (FinePrice.kind == kind) & (FinePrice.outlier == outlier)
        FinePrice.delete().where(same).execute(database)


def marked(database: pw.Database, kind: str) -> set[str]:
    query = FinePrice.select(FinePrice.outlier).where(FinePrice.kind == kind)
    return {outlier for (outlier,) in query.tuples().execute(database)}
