"""Decides which column feeds each field."""

from collections import defaultdict
from dataclasses import dataclass, field

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.importing.options import COLUMN
from huellitas_desktop.importing.recipe.recipe import NO_COLUMN
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.tables.table import Table
from huellitas_desktop.shop.parts.parts import PARTS
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.importing.mapping import content
from huellitas_desktop.importing.lexicon import Rank
from huellitas_desktop.importing.lexicon import is_among
from huellitas_desktop.importing.lexicon import lexicon_of
from huellitas_desktop.shop.parts.spec_columns import spec_columns
from huellitas_desktop.shop.catalogue.storefronts import find_storefront
from huellitas_desktop.shop.suppliers.price_list import NOT_FROM_SUPPLIERS
from huellitas_desktop.importing.rules.text.join_columns import JoinColumns
from huellitas_desktop.shop.parts.read_specs import RAW
from huellitas_desktop.shop.parts.read_specs import ReadSpecs
from huellitas_desktop.shop.parts.specs.labels import read_label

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
    is_storefront: bool = False
    read_by_rules: set[int] = field(default_factory=set)
    written_by_rules: set[str] = field(default_factory=set)

    @property
    def used(self) -> set[int]:
        return {match.column for match in self.matches.values()} | self.read_by_rules

    @property
    def taken(self) -> set[int]:
        return {match.column for match in self.matches.values()}.union(*self.ties.values())

    @property
    def may_be_a_list(self) -> bool:
        """Whether it has prices, and could be a supplier's."""
        priced = not {"price", "cost"}.isdisjoint((*self.matches, *self.ties, *self.doubts))
        return priced and not self.own_export

    def provided(self, recipe: Recipe) -> frozenset[str]:
        return frozenset((*self.matches, *recipe.constants, *self.written_by_rules))

    def unused(self, table: Table) -> list[int]:
        used = self.used
        return [at for at in table.visible_columns if at not in used]


def map_columns(table: Table, kind: Schema, recipe: Recipe) -> ColumnMap:
    for name in (*recipe.columns, *recipe.constants):
        if name not in kind.names:
            sentence = N_("{kind} have no field “{name}”. Their fields are: {names}.")
            names = ", ".join(kind.names)
            raise Refusal(
                "no-such-field", Message(sentence, kind=kind.label, name=name, names=names)
            )
    found = ColumnMap(own_export=list(table.headers) == kind.names)
    for name, reference in recipe.columns.items():
        is_label = kind[name].is_spec and not found.own_export
        if reference != NO_COLUMN and name not in recipe.constants and not is_label:
            found.matches[name] = Match(table.find(reference), Rank.CHOSEN)
    storefront = find_storefront(table) if kind is PRODUCTS else None
    found.rules, found.is_storefront = (storefront.rule,) if storefront else (), bool(storefront)
    for rule in (*found.rules, *(rule for rule in recipe.rules if rule.enabled)):
        found.read_by_rules.update(rule.reads(table))
        found.written_by_rules.update(rule.writes)
    closed = {*recipe.columns, *recipe.constants, *(NOT_FROM_SUPPLIERS if recipe.supplier else ())}
    open_fields = [name for name in kind.names if name not in closed]

    if found.own_export or storefront:
        known = storefront.columns if storefront else {n: at for at, n in enumerate(kind.names)}
        if recipe.supplier and "price" in known:
            known["cost"] = known["price"]
            known.pop("cost_currency", None)
        for name in open_fields:
            if name in known and known[name] not in found.taken:
                found.matches[name] = Match(known[name], Rank.BEST)
        return found

    candidates = _candidates(table, kind, recipe)
    for rank in (Rank.BEST, Rank.GOOD, Rank.WEAK):
        for name in open_fields:
            if name not in found.matches and name not in found.ties:
                _settle(found, table, kind, name, candidates[name], rank)
    if "address" in open_fields and "address" in found.matches:
        _join_address(found, table)
    if kind is PARTS:
        labels = {read_label(label).key for label in recipe.labels}
        chosen = {table.find(c) for name, c in recipe.columns.items() if c and kind[name].is_spec}
        chosen |= {
            at for at, header in enumerate(table.headers) if read_label(header).key in labels
        }
        specs = ReadSpecs(spec_columns(table, found.taken, RAW in found.matches, chosen))
        found.rules += (specs,)
        open_fields = [name for name in open_fields if kind[name].vital]
    _add_doubts(found, table, kind, open_fields, candidates, bool(recipe.supplier))
    if kind is PARTS:  # after the doubts: a column that might be the price is not just a spec
        found.read_by_rules.update(specs.reads(table))
    return found


def _candidates(table: Table, kind: Schema, recipe: Recipe) -> Candidates:
    lexicon = lexicon_of(kind)
    candidates: Candidates = defaultdict(dict)
    for column, header in enumerate(table.headers):
        for name, rank in lexicon.meaning(header).ranks.items():
            candidates[name][column] = rank
    for name, marker, headers in lexicon.marked:
        if any(is_among(header, [marker]) for header in table.headers):
            candidates[name] |= {
                at: Rank.BEST for at, h in enumerate(table.headers) if is_among(h, headers)
            }
    if recipe.supplier:
        candidates["cost"] = candidates["cost"] or candidates["price"]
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
    found: ColumnMap, table: Table, kind: Schema, name: str, candidates: dict[int, Rank], rank: Rank
) -> None:
    taken = found.taken
    columns = [at for at, its_rank in candidates.items() if its_rank is rank and at not in taken]
    must_fit = rank is Rank.WEAK
    if must_fit or (len(columns) > 1 and name != "variant"):
        fitting = [at for at in columns if content.fits(table, at, kind, name)]
        filled = [at for at in columns if table.sample(at)]
        if must_fit and filled and not fitting and kind[name].type.is_number:
            candidates.update(dict.fromkeys(filled, Rank.DOUBTFUL))
        columns = fitting if must_fit else fitting or filled or columns[:1]
    same = all(table.text(at).equals(table.text(columns[0])) for at in columns[1:])
    if columns and (same or name == "image"):
        found.matches[name] = Match(columns[0], rank)
    elif columns and name == "variant" and rank is Rank.GOOD:  # a size and a colour
        found.matches[name] = Match(columns[0], rank)
        _join(found, table, name, columns, " / ")
    elif columns:
        found.ties[name] = columns


def _join_address(found: ColumnMap, table: Table) -> None:
    """A street without its number and town is no address."""
    first, parts = found.matches["address"].column, vocabulary("customers")["address"]["continued"]
    rest = [at for at in found.unused(table) if at > first and is_among(table.headers[at], parts)]
    if rest:
        _join(found, table, "address", [first, *rest], ", ")


def _join(found: ColumnMap, table: Table, name: str, columns: list[int], separator: str) -> None:
    sources = tuple(f"{COLUMN}{table.reference(at)}" for at in columns)
    found.rules += (JoinColumns(sources, separator, name),)
    found.read_by_rules.update(columns)


def _add_doubts(
    found: ColumnMap,
    table: Table,
    kind: Schema,
    open_fields: list[str],
    candidates: Candidates,
    theirs: bool,
) -> None:
    lexicon = lexicon_of(kind)
    settled = {*found.matches, *found.ties, *found.written_by_rules}
    missing = [name for name in open_fields if name not in settled]
    has_item = not {"sku", "name", "description"}.isdisjoint(found.matches)
    taken = found.taken
    for column in table.visible_columns if "currency" in missing else ():
        if column not in taken and content.holds_foreign_currency(table, column):
            found.doubts.setdefault("currency", []).append(column)
            found.pressing.add("currency")
            taken.add(column)
    for column, header in enumerate(table.headers):
        if column in taken or column in found.read_by_rules or not header:
            continue
        listed = {name for name in missing if candidates[name].get(column) is Rank.DOUBTFUL}
        known = bool(lexicon.meaning(header).ranks)
        close = set() if known else lexicon.close_spellings(header)
        mentioned = set() if known or close else lexicon.mentioned(header)
        if theirs and "price" in close | mentioned:
            mentioned.add("cost")
        for name in missing:
            if name in listed or (
                name in close | mentioned and content.fits(table, column, kind, name)
            ):
                found.doubts.setdefault(name, []).append(column)
                # "Promo code" and "Staff name" are no reason to stop when the item is known.
                incidental = (
                    name not in close
                    and has_item
                    and (name == "name" or (name == "sku" and kind is not PRODUCTS))
                )
                if kind[name].vital and not incidental:
                    found.pressing.add(name)


def header_currency(table: Table, kind: Schema, found: ColumnMap, name: str) -> str:
    if name not in found.matches or kind[name].type is not FieldType.MONEY:
        return ""
    return lexicon_of(kind).meaning(table.headers[found.matches[name].column]).currency
