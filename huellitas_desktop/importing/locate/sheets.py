"""Chooses the sheets and the blocks that hold the data, and makes one table of them."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.evidence.content import contents
from huellitas_desktop.importing.locate.blocks import Block, Fate, Finder, drawn_areas
from huellitas_desktop.importing.locate.cells import Line, cut, is_figure, lines_of
from huellitas_desktop.importing.locate.headers import SEARCHED
from huellitas_desktop.importing.locate.joining import Member, joined, pairs
from huellitas_desktop.importing.locate.notes import described
from huellitas_desktop.importing.locate.questions import (
    encoding_question,
    header_question,
    quote_question,
    sheet_question,
    tables_question,
)
from huellitas_desktop.importing.locate.spreads import gathered
from huellitas_desktop.importing.mapping.matching import map_columns
from huellitas_desktop.importing.profiles import Profiles
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.document import Document, Sheet
from huellitas_desktop.tables.places import Area
from huellitas_desktop.tables.question import Asked, Conclusion
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.text import fold, tidy

_TOP = 300  # lines of each sheet that are enough to tell whether it fits


@dataclass(frozen=True, eq=False)
class Located:
    table: Table
    """The blocks that are read, as one. While the user is asked which sheet, the first one's."""
    blocks: tuple[Block, ...] = ()
    """All that were found on the sheets in question, read or not."""
    sheets: tuple[Sheet, ...] = ()
    """Those that could hold the data, if the user has yet to choose among them."""
    notes: tuple[Conclusion, ...] = ()


def find_tables(document: Document, recipe: Recipe, profiles: Profiles) -> Located:
    sheets = _candidates(document, recipe, profiles)
    undecided = len(sheets) > 1 and not recipe.all_sheets
    judge, members = profiles.header_judge(recipe), list[Member]()
    for sheet in sheets[:1] if undecided else sheets:
        is_section = (
            len(sheets) > 1
            and not undecided
            and not re.fullmatch(vocabulary("values")["unnamed_sheet"], fold(sheet.name))
        )
        at, title = document.sheets.index(sheet), tidy(sheet.name) if is_section else ""
        members += (
            Member(block, at, title) for block in Finder(sheet, recipe, profiles, judge).blocks()
        )
    members = _with_fates(members, recipe, profiles)
    read = [one for one in members if one.block.fate in (Fate.READ, Fate.HELD)]
    read.insert(0, read.pop([one.block.fate for one in read].index(Fate.READ)))
    table = joined(read, profiles)
    if not profiles.is_own_export(table.headers):
        table = gathered(_with_headings(table, members), _kind(recipe, profiles))
    if document.printed and len(document.printed.pages) > 1:
        table = replace(table, places=replace(table.places, pages=document.printed.page_starts))
    blocks = tuple(member.block for member in members)
    notes = tuple(Conclusion(topic, text) for topic, text in described(document, table, blocks))
    return Located(table, blocks, tuple(sheets)) if undecided else Located(table, blocks, (), notes)


def _with_fates(members: list[Member], recipe: Recipe, profiles: Profiles) -> list[Member]:
    """The table that is read is the one whose blocks, taken together, have most to say."""
    unticked = {fold(corner) for corner in recipe.unticked}
    fates, groups = {}, list[list[Member]]()
    for member in members:
        area, table = member.block.area, member.block.table
        if {fold(area.corner), fold(area._replace(sheet="").corner)} & unticked:
            fates[member] = Fate.UNTICKED
        elif len(table):
            alike = (group for group in groups if pairs(group[0].block.table, table, profiles))
            if (group := next(alike, None)) is None:
                groups.append(group := [])
            group.append(member)
    if not groups:
        if not members:
            raise _empty_sheet()
        wanted = [member for member in members if member not in fates]
        if not wanted:
            raise Refusal("no-rows", Message(N_("Every table is left out. Tick at least one.")))
        groups = [wanted[:1]]
    is_chosen = recipe.header_row is not None or len(groups) == 1
    main = (
        groups[0]
        if is_chosen
        else max(groups, key=lambda group: _weight(group, groups[0], recipe, profiles))
    )
    start = members.index(main[0])
    for at, member in enumerate(members):
        if member in main or member in fates or len(member.block.table):
            is_heading = at < start and not member.block.table.sheet.printed
            otherwise = Fate.HEADING if is_heading else Fate.HELD
            fates.setdefault(member, Fate.READ if member in main else otherwise)
    return [
        replace(one, block=replace(one.block, fate=fates[one])) for one in members if one in fates
    ]


def _weight(
    group: list[Member], first: list[Member], recipe: Recipe, profiles: Profiles
) -> tuple[bool, bool, int]:
    """A drawn table comes first. Otherwise a later one has to be clearly larger than the first."""
    drawn = any(
        member.block.area.overlaps(area._replace(sheet=member.block.area.sheet))
        for member in group
        for area in drawn_areas(recipe)
    )
    table, rows = group[0].block.table, sum(len(member.block.table) for member in group)
    return (
        drawn,
        _holds_data(table, recipe, profiles),
        rows * len(table.visible_columns) * (2 if group is first else 1),
    )


def _with_headings(table: Table, members: list[Member]) -> Table:
    """The smaller tables above it are among the lines above it."""
    above: list[Line] = []
    for block in (member.block for member in members if member.block.fate is Fate.HEADING):
        above += (
            *block.table.above,
            block.table.headers,
            *lines_of(block.table.cells.head(SEARCHED)).values(),
        )
    return replace(table, above=(*above, *table.above)) if above else table


def check_tables(document: Document, located: Located, recipe: Recipe, profiles: Profiles) -> None:
    table, judge = located.table, profiles.header_judge(recipe)
    if located.sheets:
        raise Asked(sheet_question(located.sheets))
    read = [block for block in located.blocks if block.fate is Fate.READ]
    headed = {block.area.sheet for block in read if judge(block.table.headers)}
    if not (recipe.all_tables or recipe.drawn or document.printed):
        if bare := [
            one for one in read if one.area.sheet in headed and not judge(one.table.headers)
        ]:
            raise Asked(tables_question(bare))
    if document.quote_doubt and not profiles.is_own_export(table.headers):
        raise Asked(quote_question(document))
    if not len(table):
        sentence = N_("The file has headers but no rows. Export it again, with its rows.")
        raise Refusal("no-rows", Message(sentence))
    if not recipe.encoding and (question := encoding_question(document, table)):
        raise Asked(question)
    unknown_header = table.header_line and recipe.header_row is None and not judge(table.headers)
    if unknown_header and not any(map(is_figure, table.cells.head(20).to_numpy().ravel().tolist())):
        if recipe.columns or recipe.kind:
            raise Asked(header_question(table))


def _candidates(document: Document, recipe: Recipe, profiles: Profiles) -> list[Sheet]:
    wanted = [recipe.sheet] if recipe.sheet is not None else []
    if not (wanted or recipe.all_sheets):
        wanted = [area.sheet for area in drawn_areas(recipe) if area.sheet][:1]
    if wanted and any(sheet.name for sheet in document.sheets):
        named = [s for s in document.sheets if s.name == wanted[0]] or [
            s for s in document.sheets if fold(s.name.strip()) == fold(wanted[0].strip())
        ]
        if not named:
            sentence = N_("There is no sheet called “{name}”. The file has: {names}.")
            names = ", ".join(sheet.name for sheet in document.sheets)
            raise Refusal("no-such-sheet", Message(sentence, name=wanted[0], names=names))
        sheets = [sheet for sheet in named[:1] if sheet.cells.size]
    else:
        sheets = [sheet for sheet in document.sheets if sheet.cells.size]
        sheets = [sheet for sheet in sheets if not sheet.hidden] or sheets
    if not sheets:
        raise _empty_sheet()
    if len(sheets) > 1:
        return [sheet for sheet in sheets if _fits(sheet, recipe, profiles)] or sheets
    return sheets


def _kind(recipe: Recipe, profiles: Profiles) -> Schema | None:
    return profiles[recipe.kind].schema if recipe.kind else None


def _empty_sheet() -> Refusal:
    sentence = N_("The sheet is empty. Choose another sheet, or export the file again.")
    return Refusal("empty-file", Message(sentence))


def _fits(sheet: Sheet, recipe: Recipe, profiles: Profiles) -> bool:
    lines = sheet.cells.index[:_TOP]
    top = cut(sheet, Area(sheet.name, int(lines[0]), int(lines[-1]), 0, sheet.cells.shape[1] - 1))
    try:
        blocks = Finder(top, recipe, profiles, profiles.header_judge(recipe)).blocks()
    except Refusal:  # the recipe names a line that this sheet lacks
        return False
    return any(
        _holds_data(gathered(block.table, _kind(recipe, profiles)), recipe, profiles)
        for block in blocks
        if len(block.table)
    )


def _holds_data(table: Table, recipe: Recipe, profiles: Profiles) -> bool:
    """Whether it has what a kind needs, and something more than a column of names."""
    if recipe.all_sheets:  # its columns may be called or placed otherwise
        recipe = replace(recipe, columns={})
    for profile in [profiles[recipe.kind]] if recipe.kind else profiles:
        with suppress(Refusal):  # the recipe names a header that it lacks
            found = map_columns(table, profile, recipe)
            fields = {*found.matches, *found.ties, *found.pressing}
            needs_met = all(need.met_by(fields | found.provided(recipe)) for need in profile.needs)
            # With no header to go by, it has to be a list of some length, with amounts throughout.
            guessed = [contents(table)[found.doubts[name][0]] for name in found.pressing]
            if not any(map(profiles.knows, table.headers)) and not all(
                len(one.texts) > 2 and (one.has_words or one.priced > 0.5) for one in guessed
            ):
                continue
            if needs_met and len(fields) + (len(found.read_by_rules) if recipe.kind else 0) > 1:
                return True
    return False
