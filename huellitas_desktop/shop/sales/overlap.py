"""Sales files that cover days already stored."""

import datetime

import numpy as np
import pandas as pd
import peewee as pw

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import keys
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.display import long_date
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.tables.question import Blank
from huellitas_desktop.tables.question import Choice
from huellitas_desktop.tables.question import Question
from huellitas_desktop.tables.question import Topic
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.importing.recipe.recipe import Overlap
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records import runs


def settle(
    batch: Batch, recipe: Recipe, source_hash: str, database: pw.Database, progress: Progress
) -> tuple[Batch, Column]:
    """Also returns the keys of the stored lines to remove."""
    none, id_field = batch[keys.KEY][:0], batch.kind.keyed_by_content_without
    if not id_field:
        return batch, none
    dated = batch.sound & col.filled(batch["date"])
    day_of, days = col.distinct(store_days(batch.values))
    if recipe.only_lines is not None:  # the earlier run settled the days of its other lines
        dated &= ~np.isin(day_of, day_of[dated & ~np.isin(batch.lines, recipe.only_lines)])
    unnumbered, new = dated & ~col.filled(batch[id_field]), dated & batch.is_new

    def lacking_on(whole: Mask, partly: Mask) -> Column:
        """Of the days of some rows every stored line, and of others only those with no number."""
        every = col.each_once(day_of[whole])
        some = np.setdiff1d(col.each_once(day_of[partly]), every)
        prefixes = [*days.iloc[every].tolist(), *(days.iloc[some] + keys.SEPARATOR).tolist()]
        stored = rows.keys_under(database, batch.kind, prefixes, progress)
        return stored[~col.among(stored, batch[keys.KEY])]

    if recipe.overlap is Overlap.REPLACE:
        return batch, lacking_on(dated, dated)
    # Numbered lines can be mistaken for stored ones with no number, or of the same ticket.
    lacking = lacking_on(unnumbered, dated)
    if recipe.overlap is Overlap.ADD:
        return batch.flag(problem.SAME_SALE, unnumbered & ~batch.is_new & bool(len(lacking))), none
    if lacking.empty and len(others := lacking_on(new & ~unnumbered, batch.nowhere())):
        lacking = others[col.among(_tickets(others), _tickets(batch[keys.KEY][new]))]
    if len(lacking) and (new.any() or not runs.loads_of(database, source_hash, batch.kind)):
        raise Asked(_question(lacking))
    return batch, none


def store_days(lines: pd.DataFrame) -> Column:
    """The start of each line's key."""
    stores = col.map_distinct(lines["store"], keys.plain_name)
    return col.joined([stores, lines["date"]], keys.SEPARATOR)


def _tickets(line_keys: Column) -> Column:
    return col.replaced(line_keys, f"^((?:[^{keys.SEPARATOR}]*{keys.SEPARATOR}){{3}}).*", r"\1")


def _question(lacking: Column) -> Question:
    day = datetime.date.fromisoformat(lacking.iloc[0].split(keys.SEPARATOR)[1])
    sentence = N_(
        "This file covers days that are already stored, such as {day}, but lacks {count} of their "
        "lines. What is it?"
    )
    more = Choice(
        Message(N_("More sales")),
        Answer("overlap", Overlap.ADD),
        (_("The stored lines stay, and the others are added."),),
    )
    corrected = Choice(
        Message(N_("A corrected export")),
        Answer("overlap", Overlap.REPLACE),
        (_("The stored lines that it lacks are removed."),),
    )
    till = Blank(Message(N_("Another till, with this name")), Answer("constants", None, "store"))
    text = Message(sentence, day=long_date(day), count=len(lacking))
    return Question("overlap", Topic.LOAD, text, (more, corrected), "--set store=NAME", till)
