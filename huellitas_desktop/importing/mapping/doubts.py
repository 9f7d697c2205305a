"""Asks about a column map that cannot be trusted as it stands."""

from collections.abc import Iterator

from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.importing.answers import NO_COLUMN, OUR_CATALOGUE
from huellitas_desktop.importing.column_map import ColumnMap
from huellitas_desktop.importing.lexicon import Rank
from huellitas_desktop.importing.mapping import content
from huellitas_desktop.importing.profile import ImportProfile
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.question import (
    Answer,
    Asked,
    Blank,
    Choice,
    Conclusion,
    Question,
    Topic,
)
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import shorten

MAP_OPTIONS = "--map FIELD=HEADER, --map FIELD=#N, --header-row N|none"


def check_columns(table: Table, profile: ImportProfile, found: ColumnMap, recipe: Recipe) -> None:
    for question in _questions(table, profile, found, recipe):
        raise Asked(question)


def remarks(table: Table, kind: Schema, found: ColumnMap) -> tuple[Conclusion, ...]:
    return tuple(Conclusion(Topic.COLUMNS, text) for text in _remarks(table, kind, found))


def _remarks(table: Table, kind: Schema, found: ColumnMap) -> Iterator[Message]:
    if found.own_export:
        yield Message(N_("This is one of our own exports, so it is loaded as it stands."))
    for name, columns in found.doubts.items():
        if name not in found.pressing:
            sentence = N_("“{header}” might be {field}, but is not used unless you choose it.")
            yield Message(sentence, header=table.title(columns[0]), field=kind[name].label)
    twice = [h for h in dict.fromkeys(table.headers) if h and table.headers.count(h) > 1]
    if len(twice) > 1:
        sentence = N_("The headers repeat, as of tables side by side. Import each one in turn.")
        yield Message(sentence)
    if unused := found.unused(table):
        yield Message(N_("Columns not used: {names}."), names=", ".join(map(table.title, unused)))


def _questions(
    table: Table, profile: ImportProfile, found: ColumnMap, recipe: Recipe
) -> Iterator[Question]:
    kind = profile.schema
    for field in (*kind.fields, *kind.loaded_only):
        if field.name in found.ties:
            sentence = N_("More than one column could be {field}. Which one is it?")
            yield _pick("which-column", sentence, table, field, found.ties[field.name])
        elif field.name in found.pressing:
            sentence = N_("“{header}” might be {field}. Is it?")
            yield _pick("doubtful-column", sentence, table, field, found.doubts[field.name])
        elif (neighbour := _full_neighbour(table, profile, found, field.name)) is not None:
            sentence = N_(
                "The column “{mapped}” is empty, but the unnamed one beside it is full. "
                "Is that one {field}?"
            )
            mapped = table.title(found.matches[field.name].column)
            yield _pick("shifted-column", sentence, table, field, [neighbour], mapped=mapped)

    provided = set(found.provided(recipe))
    for name in recipe.asks:
        if name in kind.names and name not in (*recipe.constants, *recipe.columns):
            yield _one_off(kind[name])
    for need in profile.needs:
        if not need.met_by(provided):
            sentence = N_(
                "No column was recognised as {need}. Choose its column, or give one value for "
                "every row. The columns are: {columns}."
            )
            columns = ", ".join(_example(table, at) for at in table.visible_columns[:12])
            text = Message(sentence, need=Message(need.title), columns=columns)
            name = next(name for name in need.options[0] if name not in provided)
            options = (
                f"--map {name}=HEADER, --map {name}=#N, --set {name}=VALUE, --header-row N|none"
            )
            yield Question("missing-column", Topic.COLUMNS, text, options=options)

    yield from profile.questions(provided, recipe)


def _one_off(field: Field) -> Question:
    text = Message(
        N_("{field} is different for each file. What is it for this one?"), field=field.label
    )
    none = Choice(
        Message(N_("Import without {field}"), field=field.label),
        Answer("columns", NO_COLUMN, field.name),
    )
    return Question(
        "one-off", Topic.COLUMNS, text, (none,), f"--set {field.name}=VALUE", for_every_row(field)
    )


def for_every_row(field: Field) -> Blank:
    return Blank(
        Message(N_("Use for every row")), Answer("constants", None, field.name), field.type
    )


def _example(table: Table, column: int) -> str:
    return f"#{column + 1} “{shorten(table.headers[column] or table.sample(column)[0], 24)}”"


def _pick(
    code: str, sentence: str, table: Table, field: Field, columns: list[int], **values: str
) -> Question:
    choices = [
        Choice(
            Message(N_("“{header}” (column {number})"), header=table.title(at), number=at + 1),
            Answer("columns", table.reference(at), field.name),
            tuple(map(shorten, table.text(at)[col.filled(table.text(at))].head(3).tolist())),
        )
        for at in columns
    ]
    none = Message(N_("Import without {field}"), field=field.label)
    choices.append(Choice(none, Answer("columns", NO_COLUMN, field.name)))
    text = Message(sentence, field=field.label, header=table.title(columns[0]), **values)
    return Question(code, Topic.COLUMNS, text, tuple(choices))


def _full_neighbour(
    table: Table, profile: ImportProfile, found: ColumnMap, name: str
) -> int | None:
    match = found.matches.get(name)
    if (
        match is None
        or match.rank is Rank.CHOSEN
        or col.filled(table.text(match.column)).mean() > 0.1
    ):
        return None
    visible = table.visible_columns
    at = visible.index(match.column)
    for column in visible[max(at - 1, 0) : at + 2]:
        unclaimed = not table.headers[column] and column not in found.used
        if unclaimed and col.filled(table.text(column)).mean() > 0.5:
            if content.fits(table, column, profile, name):
                return column
    return None


def whose_list() -> Question:
    ours = Choice(
        Message(N_("Our catalogue")),
        Answer("supplier", OUR_CATALOGUE),
        (_("Its prices are our shelf prices, and its stock is ours."),),
    )
    theirs = Blank(
        Message(N_("A list from this supplier")),
        Answer("supplier", None),
        prompt=N_("The supplier's name"),
    )
    text = N_("Is this our catalogue, or a supplier's list? A supplier's prices become our costs.")
    return Question("whose-list", Topic.FILE, Message(text), (ours,), blank=theirs)
