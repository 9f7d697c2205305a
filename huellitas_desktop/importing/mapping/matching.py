"""Decides which column feeds each field."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import peewee as pw

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.answers import NO_COLUMN
from huellitas_desktop.importing.column_map import ColumnMap, KnownLayout, Match
from huellitas_desktop.importing.evidence.content import contents
from huellitas_desktop.importing.evidence.weights import POSSIBLE, Evidence
from huellitas_desktop.importing.lexicon import is_among
from huellitas_desktop.importing.mapping import restated
from huellitas_desktop.importing.mapping.assignment import Assignment, join
from huellitas_desktop.importing.mapping.stated import stated_values
from huellitas_desktop.importing.profile import ImportProfile, Need
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.importing.rule import Stage
from huellitas_desktop.importing.rules.amounts.in_cents import InCents
from huellitas_desktop.importing.rules.text.text_rule import TextRule
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.field_type import FieldType


def map_columns(
    table: Table, profile: ImportProfile, recipe: Recipe, database: pw.Database | None = None
) -> ColumnMap:
    """With a database, what is stored is evidence too."""
    found, kind = _match(table, profile, recipe, database), profile.schema
    for amount in kind.of_type(FieldType.MONEY):
        match = found.matches.get(amount.name)
        meaning = profile.lexicon.meaning(table.headers[match.column] if match else "")
        found.currencies[amount.name] = meaning.currency
        if meaning.in_cents:
            found.rules += (InCents(amount.name),)
    return found


def _match(
    table: Table, profile: ImportProfile, recipe: Recipe, database: pw.Database | None
) -> ColumnMap:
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
            found.matches[name] = Match(table.find(reference), is_chosen=True)
    layout = None if found.own_export else profile.known_layout(table)
    found.rules, found.is_known_layout = layout.rules if layout else (), bool(layout)
    for rule in (*found.rules, *(rule for rule in recipe.rules if rule.enabled)):
        found.read_by_rules.update(rule.reads(table))
        found.written_by_rules.update(rule.writes)
    closed = {*recipe.columns, *recipe.constants, *profile.ignored_fields(recipe)}
    open_fields = [name for name in kind.loaded_names if name not in closed]
    if found.own_export:
        layout = KnownLayout(kind.columns_exported(table.headers))
    if layout:
        _take_layout(found, layout, profile, recipe, open_fields)
        _take_stated(found, table, {}, recipe, open_fields)
        if recipe.supplier:  # whatever program wrote it, its prices are on the supplier's terms
            own = {rule.name for rule in recipe.rules if rule.enabled}
            found.rules += tuple(profile.rules_for_columns(table, found, recipe, own))
        return found
    stated = stated_values(table, profile)
    rewrites = defaultdict(list)
    for rule in (*profile.usual_rules, *profile.rules):
        if isinstance(rule, TextRule):
            rewrites[rule.field].append(rule.rewrite)
    evidence = Evidence(table, kind, profile.lexicon, rewrites)
    given = replace(recipe, constants={**dict.fromkeys(stated, ""), **recipe.constants})
    evidence.weigh(given, any(rule.stage is Stage.TEXT for rule in recipe.rules))
    profile.weigh(evidence, recipe, database)
    Assignment(found, evidence, open_fields, profile.stand_ins(recipe)).give_out()
    for name in evidence.to_ask.keys() & set(open_fields):
        found.doubts[name] = [evidence.to_ask[name]]
        found.pressing.add(name)
    for name, headers in profile.lexicon.continued.items():
        if headers and name in open_fields and name in found.matches:
            _join_continued(found, table, name, headers)
    _take_stated(found, table, stated, recipe, open_fields)
    own = {rule.name for rule in recipe.rules if rule.enabled}
    again = restated.rule_for(table, profile, set(open_fields) - {*found.matches, *found.ties})
    for rule in (*filter(None, [again]), *profile.rules_for_columns(table, found, recipe, own)):
        found.rules += (rule,)
        found.read_by_rules.update(rule.reads(table))
        found.written_by_rules.update(rule.writes)
    if rest := profile.rule_for_the_rest(table, found, recipe):
        found.rules += (rest,)
        open_fields = [name for name in open_fields if kind[name].vital]
    _add_doubts(
        found,
        evidence,
        [name for name in open_fields if name not in found.stated],
        profile.stand_ins(recipe),
        profile.needs,
    )
    if rest:  # after the doubts: a column that might be the price is not just one of the rest
        found.read_by_rules.update(rest.reads(table))
    return found


def _take_stated(
    found: ColumnMap,
    table: Table,
    stated: dict[str, list[str]],
    recipe: Recipe,
    open_fields: list[str],
) -> None:
    """One value for every row, where a field has no column or an empty one."""
    for name, values in (
        {name: [value] for name, value in recipe.fallbacks.items()} | stated
    ).items():
        match = found.matches.get(name)
        if (
            name in open_fields
            and name not in found.ties
            and not (match and contents(table)[match.column].filled)
        ):
            found.stated[name] = values
            found.matches.pop(name, None)


def _take_layout(
    found: ColumnMap,
    layout: KnownLayout,
    profile: ImportProfile,
    recipe: Recipe,
    open_fields: list[str],
) -> None:
    kind, known = profile.schema, dict(layout.columns)
    found.read_by_rules.update(known[one.name] for one in kind.derived if one.name in known)
    found.decimal, found.date_order = layout.decimal, layout.date_order
    for name, other in profile.stand_ins(recipe).items():
        if other in known:
            known[name] = known[other]
            known.pop(kind[name].currency or "", None)
    for name in open_fields:
        if name in layout.ties:
            found.ties[name] = layout.ties[name]
        elif name in known and known[name] not in found.taken:
            found.matches[name] = Match(known[name])


def _join_continued(found: ColumnMap, table: Table, name: str, headers: list[str]) -> None:
    """A street without its number and town is no address."""
    first = found.matches[name].column
    rest = [at for at in found.unused(table) if at > first and is_among(table.headers[at], headers)]
    if rest:
        join(found, table, name, [first, *rest], ", ")


def _add_doubts(
    found: ColumnMap,
    evidence: Evidence,
    open_fields: list[str],
    stand_ins: Mapping[str, str],
    needs: Sequence[Need],
) -> None:
    """The columns that are left, for the fields that have none or an empty one."""
    kind, held = evidence.kind, evidence.contents
    filled = {name for name, match in found.matches.items() if held[match.column].filled > 0.1}
    missing = [
        name for name in open_fields if name not in {*filled, *found.ties, *found.written_by_rules}
    ]
    has_item = not filled.isdisjoint(("sku", "name", "description", "barcode"))
    has_name = not {*filled, *found.ties}.isdisjoint(("name", "description"))
    taken = found.taken | found.read_by_rules
    if "currency" in missing:
        for column in evidence.table.visible_columns:
            if column not in taken and evidence.foreign_currencies(column):
                found.doubts.setdefault("currency", []).append(column)
                found.pressing.add("currency")
                taken.add(column)
    for name in missing:
        weights = {
            at: w for at, w in evidence.weights[name].items() if at not in taken and held[at].filled
        }
        is_hinted = max(weights.values(), default=0) > POSSIBLE or any(
            evidence.lexicon.meaning(evidence.table.headers[at]).ranks for at in weights
        )
        if name == "name":
            pressing = not has_name and (not has_item or is_hinted or not kind.has_lines)
        elif name == "sku":  # "Promo code" is no reason to stop when the item is known
            is_named = any(
                held[found.matches[one].column].filled > 0.9
                for one in filled & {"name", "description"}
            )
            pressing = is_hinted and (kind.key == (name,) or not is_named)
        else:
            is_needed = stand_ins.get(name, name) in evidence.lexicon.settling or (
                name == "total"
                and not {"quantity", "price"} <= filled
                and any("total" in need.options[0] for need in needs)
            )
            pressing = kind[name].vital and (
                is_hinted
                or is_needed
                or (
                    kind[name].type is FieldType.DATE
                    and not filled & {f.name for f in kind.of_type(FieldType.DATE)}
                )
            )
        if weights and (pressing or is_hinted):
            found.doubts.setdefault(name, []).extend(sorted(weights, key=lambda at: -weights[at]))
            if pressing:
                found.pressing.add(name)
        if name in evidence.misfits and name not in found.matches:
            found.misfits[name] = evidence.misfits[name]
