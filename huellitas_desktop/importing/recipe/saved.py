"""Recipes as they are saved and exported: versioned JSON, with no secrets and no code."""

import datetime
import json
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.importing.recipe.recipe import RECIPE_VERSION
from huellitas_desktop.importing.recipe.recipe import Amendment
from huellitas_desktop.importing.recipe.recipe import DateOrder
from huellitas_desktop.importing.recipe.recipe import Edit
from huellitas_desktop.importing.recipe.recipe import Older
from huellitas_desktop.importing.recipe.recipe import Only
from huellitas_desktop.importing.recipe.recipe import Overlap
from huellitas_desktop.importing.recipe.recipe import Quotes
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.importing.recipe.recipe import Repeats
from huellitas_desktop.base.resources import RESOURCES
from huellitas_desktop.values.text import tidy
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.rules import frozen
from huellitas_desktop.rules import rule_from_json
from huellitas_desktop.rules import suits

STARTER_NAMES = (
    N_("Amazon pet supplies"),
    N_("Bookshop shipments"),
    N_("Till sales"),
    N_("Web sales"),
)
_READERS: dict[str, Any] = {
    "quotes": Quotes,
    "date_order": DateOrder,
    "repeats": Repeats,
    "only": Only,
    "overlap": Overlap,
    "older": Older,
    "dated": lambda day: datetime.date.fromisoformat(day).isoformat(),
    "rules": lambda rules: tuple(map(rule_from_json, rules)),
    "edits": lambda edits: tuple(Edit(*edit) for edit in edits),
    "amendment": lambda amendment: Amendment(*frozen(amendment)),
}


@dataclass(frozen=True)
class SavedRecipe:
    recipe: Recipe
    headers: tuple[str, ...]
    """Those of the files that it is for; none for files with no header."""
    sheets: tuple[str, ...] = ()
    is_starter: bool = False

    @property
    def name(self) -> str:
        return self.recipe.name or ""

    @property
    def title(self) -> str:
        """A starter's name is the same everywhere, but is shown in the user's language."""
        return _("{name} (starter)").format(name=_(self.name)) if self.is_starter else self.name

    def to_json(self) -> dict[str, Any]:
        return {**self.recipe.to_json(), "headers": self.headers, "sheets": self.sheets}


def recipe_from_json(data: Any) -> Recipe:
    try:
        if data["version"] > RECIPE_VERSION:
            sentence = N_("The recipe is from a newer Huellitas Desktop. Update this computer.")
            raise Refusal("bad-recipe", Message(sentence))
        given = {
            name: value
            for name, value in data.items()
            if name not in ("version", "headers", "sheets")
        }
        recipe = Recipe(
            **{name: _READERS.get(name, frozen)(value) for name, value in given.items()}
        )
        _check_types(recipe)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise _damaged(error) from error
    return recipe


def saved_from_json(data: Any) -> SavedRecipe:
    recipe = recipe_from_json(data)
    headers, sheets = (frozen(data.get(name, ())) for name in ("headers", "sheets"))
    if not (tidy(recipe.name or "") and recipe.kind and _are_texts(headers) and _are_texts(sheets)):
        raise _damaged("name, kind, headers")
    check_rules(recipe, KINDS[recipe.kind])
    return SavedRecipe(
        replace(recipe.lasting(), name=tidy(recipe.name or ""), asks=recipe.asks), headers, sheets
    )


def read_recipe(content: bytes) -> SavedRecipe:
    try:
        return saved_from_json(json.loads(content, object_pairs_hook=_each_key_once))
    except (ValueError, RecursionError) as error:
        raise _damaged(error) from error


@cache
def starters() -> list[SavedRecipe]:
    paths = sorted((RESOURCES / "recipes").glob("*.json"))
    return [replace(read_recipe(path.read_bytes()), is_starter=True) for path in paths]


def check_rules(recipe: Recipe, kind: Schema) -> None:
    for rule in recipe.rules:
        unsuited = Message(N_("It does not apply to {kind}."), kind=kind.label)
        if complaint := rule.complaint(kind) if suits(type(rule), kind) else unsuited:
            sentence = N_("The rule “{title}” cannot be used. {complaint}")
            raise Refusal(
                "bad-rule", Message(sentence, title=Message(rule.title), complaint=complaint)
            )


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for key, value in pairs:
        if found[key] != value:
            raise _damaged(Message(N_("“{name}” is given twice"), name=key))
    return found


def _are_texts(values: Any) -> bool:
    return isinstance(values, tuple) and all(isinstance(value, str) for value in values)


def _check_types(recipe: Recipe) -> None:
    blank = Recipe()
    texts = (recipe.name, recipe.sheet, recipe.separator, recipe.encoding, recipe.supplier)
    pairs = (
        recipe.columns,
        recipe.constants,
        recipe.rates,
        recipe.links,
        recipe.labels,
        recipe.units,
    )
    switches = [name for name, value in vars(blank).items() if isinstance(value, bool)]
    if not (
        _are_texts(tuple(text for text in texts if text is not None))
        and all(_are_texts(tuple(mapping.values())) for mapping in pairs)
        and all(map(_are_texts, (recipe.empty_words, recipe.asks)))
        and all(isinstance(getattr(recipe, name), bool) for name in switches)
        and isinstance(recipe.header_row, int | None)
        and recipe.kind in (None, *KINDS)
        and recipe.decimal in (None, ".", ",")
        and len(recipe.separator or ",") == 1
    ):
        raise ValueError("a setting's type")


def _damaged(detail: object) -> Refusal:
    sentence = N_("This is not a recipe that can be read ({detail}). Export it again.")
    return Refusal("bad-recipe", Message(sentence, detail=detail))
