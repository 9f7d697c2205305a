"""Chooses the sheet that holds the data, and questions a file that looks wrong as a whole."""

from collections.abc import Sequence
from dataclasses import replace

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.text_form import Quotes
from huellitas_desktop.importing.answers import NO_HEADER
from huellitas_desktop.importing.locate.layout import find_table, is_figure
from huellitas_desktop.importing.mapping.matching import map_columns
from huellitas_desktop.importing.profiles import Profiles
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.document import Document, Sheet
from huellitas_desktop.tables.question import Answer, Asked, Choice, Conclusion, Question, Topic
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.text import fold, shorten

SEPARATOR_NAMES = {",": N_("comma"), ";": N_("semicolon"), "\t": N_("tab"), "|": N_("bar")}
_TOP = 300  # lines of each sheet that are enough to tell whether it fits


def find_tables(document: Document, recipe: Recipe, profiles: Profiles) -> tuple[Table, ...]:
    """One for each sheet that could hold the data. Of any but the first, only its top."""
    first, *others = _candidates(document, recipe, profiles)
    tables = [find_table(first, recipe, profiles)]
    for sheet in others:
        unheaded = replace(recipe, header_row=NO_HEADER)  # in case it lacks the header's line
        try:
            tables.append(find_table(_top(sheet), recipe, profiles))
        except Refusal:
            tables.append(find_table(_top(sheet), unheaded, profiles))
    return tuple(tables)


def _top(sheet: Sheet) -> Sheet:
    return Sheet(sheet.name, sheet.cells.head(_TOP), keyed=sheet.keyed)


def check_tables(
    document: Document, tables: Sequence[Table], recipe: Recipe, profiles: Profiles
) -> None:
    table, judge, sheets = tables[0], profiles.header_judge(recipe), [one.sheet for one in tables]
    if len(sheets) > 1:
        choices = tuple(
            Choice(Message("{name}", name=s.name), Answer("sheet", s.name), _first_lines(s))
            for s in sheets
        )
        text = Message(N_("Several sheets could hold the data. Which one should be imported?"))
        raise Asked(Question("which-sheet", Topic.FILE, text, choices))
    if document.quote_doubt and not profiles.is_own_export(table.headers):
        raise Asked(_quote_question(document))
    if not len(table):
        sentence = N_("The file has headers but no rows. Export it again, with its rows.")
        raise Refusal("no-rows", Message(sentence))
    unknown_header = table.header_line and recipe.header_row is None and not judge(table.headers)
    if unknown_header and recipe.columns:
        if not any(map(is_figure, table.cells.head(20).to_numpy().ravel().tolist())):
            raise Asked(_header_question(table))


def _candidates(document: Document, recipe: Recipe, profiles: Profiles) -> list[Sheet]:
    if recipe.sheet is not None and any(sheet.name for sheet in document.sheets):
        named = [s for s in document.sheets if s.name == recipe.sheet] or [
            s for s in document.sheets if fold(s.name.strip()) == fold(recipe.sheet.strip())
        ]
        if not named:
            sentence = N_("There is no sheet called “{name}”. The file has: {names}.")
            names = ", ".join(sheet.name for sheet in document.sheets)
            raise Refusal("no-such-sheet", Message(sentence, name=recipe.sheet, names=names))
        sheets = [sheet for sheet in named[:1] if sheet.cells.size]
    else:
        sheets = [sheet for sheet in document.sheets if sheet.cells.size]
        sheets = [sheet for sheet in sheets if not sheet.hidden] or sheets
    if not sheets:
        sentence = N_("The sheet is empty. Choose another sheet, or export the file again.")
        raise Refusal("empty-file", Message(sentence))
    if len(sheets) > 1:
        return [sheet for sheet in sheets if _fits(sheet, recipe, profiles)] or sheets
    return sheets


def _fits(sheet: Sheet, recipe: Recipe, profiles: Profiles) -> bool:
    try:
        table = find_table(_top(sheet), recipe, profiles)
        for profile in [profiles[recipe.kind]] if recipe.kind else profiles:
            found = map_columns(table, profile, recipe)
            fields = {*found.matches, *found.ties}
            needs_met = all(need.met_by(fields | found.provided(recipe)) for need in profile.needs)
            columns = len(fields) + (len(found.read_by_rules) if recipe.kind else 0)
            if len(table) and columns > 1 and needs_met:
                return True
    except Refusal:  # the recipe names a header or a line that this sheet lacks
        pass
    return False


def _first_lines(sheet: Sheet) -> tuple[str, ...]:
    rows = sheet.cells.head(_TOP).to_numpy().tolist()
    return tuple(shorten(" · ".join(filter(None, row))) for row in rows if any(row))[:3]


def describe(document: Document, table: Table) -> tuple[Conclusion, ...]:
    if document.separator:
        separator = Message(SEPARATOR_NAMES.get(document.separator, "{it}"), it=document.separator)
        sentence = N_("Text in {encoding}, separated by {separator}.")
        told = [Message(sentence, encoding=(document.encoding or "").upper(), separator=separator)]
    else:
        told = [Message(N_("Read as {format}."), format=document.format)]
    if len(document.sheets) > 1:
        others = ", ".join(
            sheet.name for sheet in document.sheets if sheet.name != table.sheet.name
        )
        sentence = N_("Sheet “{name}” is read; not read: {others}.")
        told.append(Message(sentence, name=table.sheet.name, others=others))
    if table.header_line > 1:
        sentence = N_("The header is on line {line}; what is above it is not imported.")
        told.append(Message(sentence, line=table.header_line))
    elif not any(table.headers):
        told.append(Message(N_("The file has no header: its first line is a row.")))
    return tuple(Conclusion(Topic.FILE, text) for text in told)


def _quote_question(document: Document) -> Question:
    doubt = document.quote_doubt
    assert doubt is not None
    text = Message(
        N_(
            "A quote that opens on line {first} runs on to line {last}, over lines that look like "
            "rows of their own. Is it a stray quote?"
        ),
        first=doubt.first_line,
        last=doubt.last_line,
    )
    rows = Choice(
        Message(N_("Yes: every line is a row")),
        Answer("quotes", Quotes.SINGLE_LINE),
        tuple(map(shorten, doubt.lines)),
    )
    one_cell = Choice(
        Message(N_("No: it is one cell of several lines")),
        Answer("quotes", Quotes.MULTILINE),
        (shorten(" ".join(doubt.lines)),),
    )
    return Question("stray-quote", Topic.FILE, text, (rows, one_cell))


def _header_question(table: Table) -> Question:
    text = Message(
        N_("Is line {line} (“{cells}”) the header, or the first row?"),
        line=table.header_line,
        cells=shorten(", ".join(filter(None, table.headers))),
    )
    header = Choice(Message(N_("It is the header")), Answer("header_row", table.header_line))
    row = Choice(Message(N_("It is a row")), Answer("header_row", NO_HEADER))
    return Question("which-header", Topic.FILE, text, (header, row))
