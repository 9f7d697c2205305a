"""Tells a file's kind from its headers, where they settle it."""

from dataclasses import replace

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.tables.question import Choice
from huellitas_desktop.tables.question import Conclusion
from huellitas_desktop.tables.question import Question
from huellitas_desktop.tables.question import Topic
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.text import shorten
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.parts.parts import PARTS
from huellitas_desktop.importing.mapping.matching import ColumnMap
from huellitas_desktop.importing.mapping.matching import map_columns
from huellitas_desktop.importing.mapping.doubts import MAP_OPTIONS
from huellitas_desktop.importing.lexicon import Rank
from huellitas_desktop.importing.lexicon import lexicon_of
from huellitas_desktop.shop.parts.spec_columns import describes_motors
from huellitas_desktop.shop.parts.read_specs import RAW

_WORTH = {Rank.WEAK: 0.5, Rank.DOUBTFUL: 0}


def recognise(table: Table, recipe: Recipe, notes: list[Conclusion]) -> Schema:
    if recipe.kind:
        return KINDS[recipe.kind]
    if recipe.labels or recipe.units:
        return PARTS
    named = {*recipe.columns, *recipe.constants}
    kinds = [kind for kind in KINDS.values() if named.issubset(kind.names)] or list(KINDS.values())
    kinds = [kind for kind in kinds if "supplier" in kind.names or not recipe.supplier] or kinds
    plain = replace(recipe, supplier=None, rules=())
    maps = {kind: map_columns(table, kind, plain) for kind in kinds}
    kind = next(
        (kind for kind, found in maps.items() if found.own_export or found.is_storefront), None
    )
    if parts := maps.pop(PARTS, None):
        specs = parts.matches[RAW].column if RAW in parts.matches else None
        if len(kinds) == 1 or describes_motors(table, specs, "source" in parts.provided(recipe)):
            kind = kind or PARTS
    kind = kind or _clear_winner(table, maps, recipe)
    if kind is None:
        raise Asked(_question(table, any(found.matches for found in maps.values())))
    text = Message(N_("The headers say that these are: {kind}."), kind=kind.label)
    notes.append(Conclusion(Topic.FILE, text))
    return kind


def _clear_winner(table: Table, maps: dict[Schema, ColumnMap], recipe: Recipe) -> Schema | None:
    """The kind that explains a column more than any other possible one, and no fewer than any."""
    scores, possible = {}, []
    for kind, found in maps.items():
        meanings = (lexicon_of(kind).meaning(header).ranks for header in table.headers)
        ranks = [min(meaning.values(), default=Rank.DOUBTFUL) for meaning in meanings]
        for match in found.matches.values():
            ranks[match.column] = min(match.rank, ranks[match.column])
        scores[kind] = sum(_WORTH.get(rank, 1) for rank in ranks)
        fields = {*found.matches, *found.ties, *found.pressing, *recipe.constants}
        if all(need.met_by(fields) for need in kind.needs):
            possible.append(kind)
    for kind in possible:
        rivals = (other for other in maps if other is not kind)
        if all(scores[kind] >= scores[other] + (other in possible) for other in rivals):
            return kind
    return None


def _question(table: Table, any_known: bool) -> Question:
    if any_known:
        sentence = N_("The headers ({headers}) do not settle what this file holds. What is it?")
    else:
        sentence = N_("No column was recognised, so say what this file holds. What is it?")
    choices = tuple(
        Choice(kind.label, Answer("kind", kind.name), (_(kind.description),))
        for kind in KINDS.values()
    )
    text = Message(sentence, headers=shorten(", ".join(filter(None, table.headers)), 80))
    return Question("which-kind", Topic.FILE, text, choices, "" if any_known else MAP_OPTIONS)
