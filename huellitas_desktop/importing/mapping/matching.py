"""Decides which column feeds each field."""

from collections import defaultdict
from collections.abc import Mapping

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.answers import NO_COLUMN
from huellitas_desktop.importing.column_map import ColumnMap, Match
from huellitas_desktop.importing.lexicon import Rank, is_among
from huellitas_desktop.importing.mapping import content
from huellitas_desktop.importing.options import COLUMN
from huellitas_desktop.importing.profile import ImportProfile
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.importing.rules.text.join_columns import JoinColumns
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.field_type import FieldType

Candidates = dict[str, dict[int, Rank]]


def map_columns(table: Table, profile: ImportProfile, recipe: Recipe) -> ColumnMap:
    found, kind = _match(table, profile, recipe), profile.schema
    for amount in kind.of_type(FieldType.MONEY):
        match = found.matches.get(amount.name)
        header = table.headers[match.column] if match else ""
        found.currencies[amount.name] = profile.lexicon.meaning(header).currency
    return found


def _match(table: Table, profile: ImportProfile, recipe: Recipe) -> ColumnMap:
    kind = profile.schema
    for name in (*recipe.columns, *recipe.constants):
        if name not in kind.loaded_names:
            sentence = N_("{kind} have no field “{name}”. Their fields are: {names}.")
            names = ", ".join(kind.loaded_names)
            raise Refusal(
                "no-such-field", Message(sentence, kind=kind.label, name=name, names=names)
            )
    found = ColumnMap(own_export=kind.is_export(table.headers))
    for name, reference in recipe.columns.items():
        is_label = kind[name].is_spec and not found.own_export
        if reference != NO_COLUMN and name not in recipe.constants and not is_label:
            found.matches[name] = Match(table.find(reference), Rank.CHOSEN)
    layout = profile.known_layout(table)
    found.rules, found.is_known_layout = layout.rules if layout else (), bool(layout)
    for rule in (*found.rules, *(rule for rule in recipe.rules if rule.enabled)):
        found.read_by_rules.update(rule.reads(table))
        found.written_by_rules.update(rule.writes)
    closed = {*recipe.columns, *recipe.constants, *profile.ignored_fields(recipe)}
    open_fields = [name for name in kind.loaded_names if name not in closed]
    stand_ins = profile.stand_ins(recipe)
    if found.own_export or layout:
        known = dict(layout.columns) if layout else {h: at for at, h in enumerate(table.headers)}
        found.read_by_rules.update(known[one.name] for one in kind.derived if one.name in known)
        for name, other in stand_ins.items():
            if other in known:
                known[name] = known[other]
                known.pop(kind[name].currency or "", None)
        for name in open_fields:
            if name in known and known[name] not in found.taken:
                found.matches[name] = Match(known[name], Rank.BEST)
        return found
    candidates = _candidates(table, profile, recipe)
    for rank in (Rank.BEST, Rank.GOOD, Rank.WEAK):
        for name in open_fields:
            if name not in found.matches and name not in found.ties:
                _take_best(found, table, profile, name, candidates[name], rank)
    for name, headers in profile.lexicon.continued.items():
        if headers and name in open_fields and name in found.matches:
            _join_continued(found, table, name, headers)
    if rest := profile.rule_for_the_rest(table, found, recipe):
        found.rules += (rest,)
        open_fields = [name for name in open_fields if kind[name].vital]
    _add_doubts(found, table, profile, open_fields, candidates, stand_ins)
    if rest:  # after the doubts: a column that might be the price is not just one of the rest
        found.read_by_rules.update(rest.reads(table))
    return found


def _candidates(table: Table, profile: ImportProfile, recipe: Recipe) -> Candidates:
    lexicon = profile.lexicon
    candidates: Candidates = defaultdict(dict)
    for column, header in enumerate(table.headers):
        for name, rank in lexicon.meaning(header).ranks.items():
            candidates[name][column] = rank
    for name, marker, headers in lexicon.marked:
        if any(is_among(header, [marker]) for header in table.headers):
            candidates[name] |= {
                at: Rank.BEST for at, h in enumerate(table.headers) if is_among(h, headers)
            }
    for name, other in profile.stand_ins(recipe).items():
        candidates[name] = candidates[name] or candidates[other]
    for name, other, headers in lexicon.paired:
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
            if len(naming) > 1 or not content.fits(table, column, profile, "name"):
                del candidates["name"][column]
                if not content.counts_rows(table, column):
                    candidates["sku"][column] = Rank.WEAK
    return candidates


def _take_best(
    found: ColumnMap,
    table: Table,
    profile: ImportProfile,
    name: str,
    candidates: dict[int, Rank],
    rank: Rank,
) -> None:
    taken, kind, joined = found.taken, profile.schema, profile.lexicon.joined
    columns = [at for at, its_rank in candidates.items() if its_rank is rank and at not in taken]
    must_fit = rank is Rank.WEAK
    if must_fit or (len(columns) > 1 and name not in joined):
        fitting = [at for at in columns if content.fits(table, at, profile, name)]
        filled = [at for at in columns if table.sample(at)]
        if must_fit and filled and not fitting and kind[name].type.is_number:
            candidates.update(dict.fromkeys(filled, Rank.DOUBTFUL))
        columns = fitting if must_fit else fitting or filled or columns[:1]
    same = all(table.text(at).equals(table.text(columns[0])) for at in columns[1:])
    if columns and (same or name in profile.lexicon.any_of_equals):
        found.matches[name] = Match(columns[0], rank)
    elif columns and name in joined and rank is Rank.GOOD:  # a size and a colour
        found.matches[name] = Match(columns[0], rank)
        _join(found, table, name, columns, joined[name])
    elif columns:
        found.ties[name] = columns


def _join_continued(found: ColumnMap, table: Table, name: str, headers: list[str]) -> None:
    """A street without its number and town is no address."""
    first = found.matches[name].column
    rest = [at for at in found.unused(table) if at > first and is_among(table.headers[at], headers)]
    if rest:
        _join(found, table, name, [first, *rest], ", ")


def _join(found: ColumnMap, table: Table, name: str, columns: list[int], separator: str) -> None:
    sources = tuple(f"{COLUMN}{table.reference(at)}" for at in columns)
    found.rules += (JoinColumns(sources, separator, name),)
    found.read_by_rules.update(columns)


def _add_doubts(
    found: ColumnMap,
    table: Table,
    profile: ImportProfile,
    open_fields: list[str],
    candidates: Candidates,
    stand_ins: Mapping[str, str],
) -> None:
    lexicon, kind = profile.lexicon, profile.schema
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
        mentioned |= {name for name, other in stand_ins.items() if other in close | mentioned}
        for name in missing:
            if name in listed or (
                name in close | mentioned and content.fits(table, column, profile, name)
            ):
                found.doubts.setdefault(name, []).append(column)
                # "Promo code" and "Staff name" are no reason to stop when the item is known.
                incidental = (
                    name not in close
                    and has_item
                    and (name == "name" or (name == "sku" and kind.key != (name,)))
                )
                if kind[name].vital and not incidental:
                    found.pressing.add(name)
