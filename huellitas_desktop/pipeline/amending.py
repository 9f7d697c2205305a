"""Corrections, deletions and merges, whose generated file stands for stored rows."""

from bisect import bisect
from collections import defaultdict

import numpy as np
import peewee as pw

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import keys
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.values.columns import Column
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.recipe.recipe import Amendment
from huellitas_desktop.tables.run import NO_LINE
from huellitas_desktop.store.data import rows


def retarget(
    batch: Batch, amendment: Amendment, database: pw.Database, progress: Progress
) -> tuple[Batch, Column]:
    """Gives the kept rows their keys. Also returns the keys of the stored rows to remove."""
    old, kept = list(amendment.keys), amendment.kept
    batch = batch.take(np.arange(len(batch)) < kept)
    kind, index = batch.kind, batch.values.index
    bases = keys.document_keys(kind, batch.values)
    if kind.has_lines:
        bases = col.joined([bases, keys.item_keys(kind, batch.values)], keys.SEPARATOR)
        pairs = zip(bases.tolist(), old, strict=False)
        new = col.texts((_line_key(batch, *pair, database, progress) for pair in pairs), index)
    else:
        new = keys.bounded(bases)
        stored = rows.for_keys(database, kind, new, progress)["run_id"]
        moved = col.mask(new != col.texts(old[:kept], index))
        name = kind.key[-1]
        taken = problem.SKU_TAKEN if name == "sku" else problem.EMAIL_TAKEN
        batch = batch.flag(taken, moved & col.filled(stored), name)
        batch = batch.flag(problem.MISSING, ~col.filled(batch[name]) & ~batch.faulty(name), name)
    gone = col.texts(old)
    return batch.with_values(keys.KEY, new), gone[~col.among(gone, new)]


def _line_key(batch: Batch, base: str, old: str, database: pw.Database, progress: Progress) -> str:
    """The old key while the line is still the same item, or else its next free occurrence."""
    occurrence = 0
    while True:
        tries = np.arange(occurrence + 1, occurrence + 101)
        candidates = keys.bounded(keys.numbered([col.repeated(base, tries)], tries))
        if old in candidates.tolist() or old.rpartition(keys.SEPARATOR)[0] == base:
            return old
        free = ~col.filled(rows.for_keys(database, batch.kind, candidates, progress)["run_id"])
        if free.any():
            return str(candidates[free].iloc[0])
        occurrence += 100


def close_gaps(plan: Plan, run_id: int, database: pw.Database, progress: Progress) -> None:
    """An item's later lines move up, so that they have the keys that a file would give them."""
    removed: dict[str, list[str]] = defaultdict(list)
    for key in sorted(plan.removed[keys.KEY].tolist()):
        removed[key.rpartition(keys.SEPARATOR)[0]].append(key)
    old, bases, occurrences = [], [], []
    for key in rows.keys_under(database, plan.kind, list(removed), progress).tolist():
        base, _separator, ordinal = key.rpartition(keys.SEPARATOR)
        if gaps := bisect(removed.get(base, []), key):
            old.append(key)
            bases.append(base)
            occurrences.append(int(ordinal[1:]) - gaps)
    if old:
        moved = rows.for_keys(database, plan.kind, col.texts(old), progress)[plan.kind.names]
        moved[keys.KEY] = keys.numbered([col.texts(bases)], np.array(occurrences))
        rows.remove(database, plan.kind, col.texts(old), run_id, progress)
        rows.add(database, plan.kind, [moved.set_axis([NO_LINE] * len(old))], run_id)
