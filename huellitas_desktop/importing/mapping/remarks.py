"""Says what was concluded about the columns without asking."""

from collections.abc import Iterator

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.column_map import ColumnMap
from huellitas_desktop.importing.evidence.content import contents
from huellitas_desktop.importing.mapping.stated import terms
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.question import (
    Conclusion,
    Topic,
)
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.text import shorten


def remarks(table: Table, kind: Schema, found: ColumnMap, recipe: Recipe) -> tuple[Conclusion, ...]:
    about_columns = (Conclusion(Topic.COLUMNS, text) for text in _about_columns(table, kind, found))
    return (*about_columns, *_stated(table, kind, found, recipe))


def _stated(table: Table, kind: Schema, found: ColumnMap, recipe: Recipe) -> Iterator[Conclusion]:
    for name, values in found.stated.items():
        sentence = N_("Above the table, {field} is “{value}”.")
        if [recipe.fallbacks.get(name)] == values:
            sentence = N_("By where the file came from, {field} is “{value}”.")
        yield Conclusion(Topic.LOAD, Message(sentence, field=kind[name].label, value=values[0]))
    if found.own_export:
        return
    for line in terms(table):
        yield Conclusion(Topic.LOAD, Message(N_("The file says: “{text}”."), text=line))


def _about_columns(table: Table, kind: Schema, found: ColumnMap) -> Iterator[Message]:
    if found.own_export:
        yield Message(N_("This is one of our own exports, so it is loaded as it stands."))
    for name, columns in found.doubts.items():
        if name not in found.pressing:
            sentence = N_("“{header}” might be {field}, but is not used unless you choose it.")
            yield Message(sentence, header=table.title(columns[0]), field=kind[name].label)
    yield from found.reasons
    for name, column in found.misfits.items():
        yield misfit(table, kind[name], column)
    if unused := found.unused(table):
        yield Message(N_("Columns not used: {names}."), names=", ".join(map(table.title, unused)))


def misfit(table: Table, field: Field, column: int) -> Message:
    sentence = N_("“{header}” holds values such as “{value}”, which cannot be {field}.")
    value = shorten(contents(table)[column].texts.iloc[0], 30)
    return Message(sentence, header=table.title(column), value=value, field=field.label)
