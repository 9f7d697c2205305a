"""The date that a file states: in its name, in a title, or else in a column."""

import datetime
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.answers import Answers
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.lexicon import is_among
from huellitas_desktop.tables.question import Conclusion, Topic
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.dates import DateOrder, read_dates
from huellitas_desktop.values.dates_in_text import dates_in
from huellitas_desktop.values.text import fold, words

_AHEAD = datetime.timedelta(62)
"""A date further off than this is a deadline, a code, or a day and month read the wrong way."""
_JUST_SENT = datetime.timedelta(14)


@dataclass(frozen=True)
class FileDate:
    """The two differ where the file leaves a doubt, so that comparisons err towards asking."""

    earliest: datetime.date
    latest: datetime.date


def stated_date(
    name: str, batch: Batch, recipe: Answers, today: datetime.date, notes: list[Conclusion]
) -> FileDate | None:
    if recipe.dated:
        return FileDate(*[datetime.date.fromisoformat(recipe.dated)] * 2)
    table = batch.table
    titles = [" ".join(filter(None, cells))[:1000] for cells in table.above]
    stated = {
        N_("By its name, the file is of {day}."): _in_texts([name], recipe, today, is_name=True),
        N_("By its title, the file is of {day}."): _in_texts(titles, recipe, today),
    }
    if not any(stated.values()) and not batch.kind.has_lines:
        stated = {N_("By its rows' dates, the file is of {day}."): _in_column(batch, recipe, today)}
    days: list[datetime.date] = []
    for sentence, found in stated.items():
        if found:
            shown = " / ".join(map(display.long_date, found))
            notes.append(Conclusion(Topic.LOAD, Message(sentence, day=shown)))
            days += found
    return FileDate(min(days), max(days)) if days else None


def _in_texts(
    texts: list[str], recipe: Answers, today: datetime.date, *, is_name: bool = False
) -> list[datetime.date]:
    """The readings of the latest date."""
    others, found = set(vocabulary("values")["other_dates"]), []
    for text in map(fold, texts):
        for start, day_first, month_first in dates_in(text, today, is_name=is_name):
            if others.isdisjoint(words(text[:start])[-2:]):
                found.append(_plausible(day_first, month_first, recipe, today))
    return max(found, default=[])


def _in_column(batch: Batch, recipe: Answers, today: datetime.date) -> list[datetime.date]:
    """The file is no older than its latest change."""
    table = batch.table
    for at in batch.unmapped_columns:
        if is_among(table.headers[at], vocabulary("headers")["dated"]):
            readings = list(read_dates(table.text(at)).values.values())
            counts = [col.filled(one).sum() for one in readings]
            day_first, month_first = (
                one.max() if count == max(counts) else ""
                for one, count in zip(readings, counts, strict=True)
            )
            if days := _plausible(day_first, month_first, recipe, today):
                return days
    return []


def _plausible(
    day_first: str, month_first: str, recipe: Answers, today: datetime.date
) -> list[datetime.date]:
    readings = {day_first, month_first} - {""}
    if len(readings) > 1 and recipe.date_order:
        readings = {day_first if recipe.date_order is DateOrder.DAY_FIRST else month_first}
    days = [d for d in map(datetime.date.fromisoformat, sorted(readings)) if d <= today + _AHEAD]
    return [day for day in days if abs(today - day) <= _JUST_SENT] or days
