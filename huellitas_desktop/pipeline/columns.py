"""Decides which column feeds each field."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.kind import FieldType, Kind
from huellitas_desktop.core.recipe import NO_COLUMN, Recipe
from huellitas_desktop.core.rule import Rule
from huellitas_desktop.core.table import Table
from huellitas_desktop.kinds.products import PRODUCTS
from huellitas_desktop.pipeline import content
from huellitas_desktop.pipeline.lexicon import Rank, is_among, lexicon_of, spelling
from huellitas_desktop.pipeline.storefronts import find_storefront

Candidates = dict[str, dict[int, Rank]]


@dataclass(frozen=True)
class Match:
    column: int
    rank: Rank


@dataclass
class ColumnMap:
    matches: dict[str, Match] = field(default_factory=dict)
    ties: dict[str, list[int]] = field(default_factory=dict)
    """Columns that fit a field equally."""
    doubts: dict[str, list[int]] = field(default_factory=dict)
    """Columns that might be a field's. They feed nothing until a person says so."""
    pressing: set[str] = field(default_factory=set)
    """The doubts that must be settled before loading."""
    rules: tuple[Rule, ...] = ()
    """Those that this layout needs, before the kind's own."""
    own_export: bool = False

    @property
    def used(self) -> set[int]:
        used = {match.column for match in self.matches.values()}
        for rule in self.rules:
            used.update(rule.reads)
        return used

    def unused(self, table: Table) -> list[int]:
        used = self.used
        return [at for at in table.visible_columns if at not in used]


def map_columns(table: Table, kind: Kind, recipe: Recipe) -> ColumnMap:
    for name in (*recipe.columns, *recipe.constants):
        if name not in kind.names:
            sentence = N_("{kind} have no field “{name}”. Their fields are: {names}.")
            names = ", ".join(kind.names)
            raise Refusal(
                "no-such-field", Message(sentence, kind=kind.label, name=name, names=names)
            )
    found = ColumnMap(own_export=list(table.headers) == kind.names)
    for name, reference in recipe.columns.items():
        if reference != NO_COLUMN and name not in recipe.constants:
            found.matches[name] = Match(_resolve(table, reference), Rank.CHOSEN)
    open_fields = [n for n in kind.names if n not in recipe.columns and n not in recipe.constants]

    storefront = find_storefront(table) if kind is PRODUCTS else None
    if found.own_export or storefront:
        known = storefront.columns if storefront else {n: at for at, n in enumerate(kind.names)}
        found.rules = (storefront.rule,) if storefront else ()
        taken = {match.column for match in found.matches.values()}
        for name in open_fields:
            if name in known and known[name] not in taken:
                found.matches[name] = Match(known[name], Rank.BEST)
        return found

    candidates = _candidates(table, kind, recipe)
    for rank in (Rank.BEST, Rank.GOOD, Rank.WEAK):
        for name in open_fields:
            if name not in found.matches and name not in found.ties:
                _settle(found, table, kind, name, candidates[name], rank)
    _add_doubts(found, table, kind, open_fields, candidates)
    return found


def reference_to(table: Table, column: int) -> str:
    """The header where that is enough, so that a recipe survives columns being moved."""
    header = table.headers[column]
    unique = sum(spelling(other) == spelling(header) for other in table.headers) == 1
    return header if unique and spelling(header) and header[0] != "#" else f"#{column + 1}"


def _resolve(table: Table, reference: str) -> int:
    if re.fullmatch(r"#[0-9]{1,4}", reference):
        columns = [at for at in [int(reference[1:]) - 1] if 0 <= at < len(table.headers)]
    else:
        columns = [at for at, header in enumerate(table.headers) if header == reference] or [
            at for at, header in enumerate(table.headers) if spelling(header) == spelling(reference)
        ]
    if len(columns) == 1:
        return columns[0]
    sentence = (
        N_("Several columns are called “{name}”. Choose one by its number: {columns}.")
        if columns
        else N_("There is no column “{name}”. The file has: {columns}.")
    )
    listed = ", ".join(
        f"#{at + 1} {table.headers[at]}".strip() for at in columns or table.visible_columns
    )
    raise Refusal("no-such-column", Message(sentence, name=reference, columns=listed))


def _candidates(table: Table, kind: Kind, recipe: Recipe) -> Candidates:
    lexicon = lexicon_of(kind)
    candidates: Candidates = defaultdict(dict)
    for column, header in enumerate(table.headers):
        for name, rank in lexicon.meaning(header).ranks.items():
            candidates[name][column] = rank
    for name, other, headers in lexicon.beside:
        if candidates[other] or recipe.columns.get(other) or other in recipe.constants:
            for column, header in enumerate(table.headers):
                others = [at for at in candidates["name"] if at != column]
                # "Nombre" is the author's only where the item is named some other way.
                if is_among(header, headers) and (column not in candidates["name"] or others):
                    candidates["name"].pop(column, None)
                    candidates[name][column] = Rank.GOOD
    # "Artículo" is the name, unless it holds bare numbers, or codes beside a column of names.
    naming = {*candidates["name"], *candidates["description"]}
    for column in list(candidates["name"]):
        if is_among(table.headers[column], lexicon.coded) and content.holds_codes(table, column):
            if len(naming) > 1 or not content.fits(table, column, kind, "name"):
                del candidates["name"][column]
                if not content.counts_rows(table, column):
                    candidates["sku"][column] = Rank.WEAK
    return candidates


def _settle(
    found: ColumnMap, table: Table, kind: Kind, name: str, candidates: dict[int, Rank], rank: Rank
) -> None:
    taken = found.used.union(*found.ties.values())
    columns = [at for at, its_rank in candidates.items() if its_rank is rank and at not in taken]
    must_fit = rank is Rank.WEAK
    if len(columns) > 1 or must_fit:
        fitting = [at for at in columns if content.fits(table, at, kind, name)]
        filled = [at for at in columns if table.sample(at)]
        if must_fit and filled and not fitting and kind[name].type.is_number:
            candidates.update(dict.fromkeys(filled, Rank.DOUBTFUL))
        columns = fitting if must_fit else fitting or filled or columns[:1]
    same = all(table.text(at).equals(table.text(columns[0])) for at in columns[1:])
    if columns and (same or name == "image"):
        found.matches[name] = Match(columns[0], rank)
    elif columns:
        found.ties[name] = columns


def _add_doubts(
    found: ColumnMap, table: Table, kind: Kind, open_fields: list[str], candidates: Candidates
) -> None:
    lexicon = lexicon_of(kind)
    missing = [name for name in open_fields if name not in found.matches and name not in found.ties]
    has_item = not {"sku", "name", "description"}.isdisjoint(found.matches)
    taken = found.used.union(*found.ties.values())
    for column, header in enumerate(table.headers):
        if column in taken or not header:
            continue
        listed = {name for name in missing if candidates[name].get(column) is Rank.DOUBTFUL}
        known = bool(lexicon.meaning(header).ranks)
        close = set() if known else lexicon.close_spellings(header)
        mentioned = set() if known or close else lexicon.mentioned(header)
        for name in missing:
            if name in listed or (
                name in close | mentioned and content.fits(table, column, kind, name)
            ):
                found.doubts.setdefault(name, []).append(column)
                # "Promo code" and "Staff name" are no reason to stop when the item is known.
                incidental = (
                    name not in close
                    and has_item
                    and (name == "name" or (name == "sku" and kind.has_lines))
                )
                if kind[name].vital and not incidental:
                    found.pressing.add(name)


def header_currency(table: Table, kind: Kind, found: ColumnMap, name: str) -> str:
    if name not in found.matches or kind[name].type is not FieldType.MONEY:
        return ""
    return lexicon_of(kind).meaning(table.headers[found.matches[name].column]).currency
