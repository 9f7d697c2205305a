"""Lines of a file that an earlier run of that same file has loaded."""

import numpy as np
import peewee as pw

from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.values.columns import Integers
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.display import long_date
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.question import Conclusion
from huellitas_desktop.tables.question import Topic
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.run import Status
from huellitas_desktop.importing.attempt import Attempt
from huellitas_desktop.store.records import runs

# With another answer to one of these, the same bytes are other rows.
_TELLING = ("sheet", "constants", "supplier", "repeats")


def loaded_before(
    database: pw.Database,
    source_hash: str,
    kind: Schema,
    recipe: Recipe,
    lines: Integers,
    after_run: int = 0,
) -> Mask:
    loaded, answers = np.zeros(len(lines), dtype=bool), recipe.to_json()
    for run_id, earlier in runs.loads_of(database, source_hash, kind):
        same = all((earlier.get(name) or None) == (answers.get(name) or None) for name in _TELLING)
        if same and run_id > after_run:
            read = np.isin(lines, earlier.get("only_lines", lines))
            loaded |= read & ~np.isin(lines, runs.left_out_lines(database, run_id))
    return loaded


def hold_changed(batch: Batch, recipe: Recipe, source_hash: str, database: pw.Database) -> Batch:
    """A line that was loaded and yet is new is stored under another key, or was deleted."""
    new = batch.is_new & batch.sound
    if not batch.kind.has_lines or recipe.overlap or not new.any():
        return batch
    again = loaded_before(database, source_hash, batch.kind, recipe, batch.lines)
    return batch.flag(problem.LOADED_BEFORE, new & again)


def mention(attempt: Attempt, database: pw.Database) -> list[Conclusion]:
    assert attempt.kind is not None
    loads = runs.loads_of(database, attempt.upload.hash, attempt.kind, (Status.LOADED, Status.UNDONE))
    if not loads:
        return []
    run = runs.find(database, loads[-1][0], whole=False)[0]
    sentence = N_("This very file was loaded before, as run {number} on {day}.")
    if run.status is Status.UNDONE:
        sentence = N_("This very file was run {number} on {day}, which was undone.")
    day = long_date(run.started.astimezone().date())
    attempt.loaded_before = Message(sentence, number=run.id, day=day)
    return [Conclusion(Topic.FILE, attempt.loaded_before)]
