"""Chooses the saved recipe for a file, and makes the one to save after it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import peewee as pw

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.packed import Chunk
from huellitas_desktop.base.packed import pack
from huellitas_desktop.base.packed import unpack
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.tables.question import Choice
from huellitas_desktop.tables.question import Conclusion
from huellitas_desktop.tables.question import Question
from huellitas_desktop.tables.question import Topic
from huellitas_desktop.importing.recipe.recipe import NO_RECIPE
from huellitas_desktop.importing.recipe.recipe import OUR_CATALOGUE
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.table import Document
from huellitas_desktop.values.text import fold
from huellitas_desktop.values.text import spelling
from huellitas_desktop.values.text import words
from huellitas_desktop.importing.locate.layout import is_own_export
from huellitas_desktop.importing.lexicon import header_judge
from huellitas_desktop.importing.recipe.saved import SavedRecipe
from huellitas_desktop.importing.recipe.saved import saved_from_json
from huellitas_desktop.importing.recipe.saved import starters
from huellitas_desktop.importing.attempt import Attempt
from huellitas_desktop.formats.readers import read_document
from huellitas_desktop.formats.readers import text_start
from huellitas_desktop.store.records import recipe_records

_TOP_LINES = 150
_GENERIC = {"sa", "srl", "sas", "de", "la", "el", "los", "las", "y", "the", "inc", "ltd", "co"}
_GENERIC |= {"distribuidora", "mayorista", "importadora", "hnos", "hermanos"}
_LIST_WORDS = {"lista", "listas", "list", "pricelist", "proveedor", "proveedores", "supplier"}
Rows = dict[frozenset[str], tuple[int, list[str]]]


def saved_recipes(database: pw.Database) -> list[SavedRecipe]:
    return list(map(saved_from_json, recipe_records.everything(database)))


def named(name: str, among: Sequence[SavedRecipe]) -> SavedRecipe:
    for saved in among:
        if spelling(saved.name) == spelling(name) and (spelling(name) or saved.name == name):
            return saved
    sentence = N_("There is no recipe “{name}”. There are: {names}.")
    names = ", ".join(saved.name for saved in among)
    raise Refusal("no-such-recipe", Message(sentence, name=name, names=names))


def adopt(attempt: Attempt, database: pw.Database, progress: Progress) -> None:
    """Reads the file, and lays the user's answers over the recipe that is for it."""
    given = attempt.recipe
    attempt.recipes = [*saved_recipes(database), *starters()]
    if given.name and not given.adopted:
        attempt.recipe = given.over(named(given.name, attempt.recipes).recipe)
        attempt.document = None
    attempt.document = attempt.document or _read(attempt.upload.chunks, attempt.recipe, progress)
    rows = _top_rows(attempt.document)
    lines = {saved.name: _header_line(attempt, saved, rows, progress) for saved in attempt.recipes}
    attempt.fitting = [saved for saved in attempt.recipes if lines[saved.name] is not None]

    if given.name is None and (saved := _recognised(attempt)):
        attempt.recipe = given.over(saved.recipe)
        if saved.recipe.separator or saved.recipe.encoding or saved.recipe.quotes:
            attempt.document = _read(attempt.upload.chunks, attempt.recipe, progress)
    if attempt.recipe.name and not given.adopted:
        saved = named(attempt.recipe.name, attempt.recipes)
        if saved.sheets != _sheet_names(attempt.document):  # next month's may be the one that is new
            attempt.recipe = replace(attempt.recipe, sheet=given.sheet)
        if saved.recipe.header_row and given.header_row is None and lines[saved.name]:
            attempt.recipe = replace(attempt.recipe, header_row=lines[saved.name])
    if attempt.recipe.name:
        text = Message(N_("The recipe “{name}” is used."), name=attempt.recipe.name)
        attempt.conclusions.append(Conclusion(Topic.FILE, text))


def to_save(attempt: Attempt, name: str) -> SavedRecipe:
    assert attempt.kind is not None
    assert attempt.table is not None
    assert attempt.document is not None
    recipe = replace(attempt.recipe.lasting(), name=name, kind=attempt.kind.name)
    headers = attempt.table.headers if any(attempt.table.headers) else ()
    return SavedRecipe(recipe, headers, _sheet_names(attempt.document))


def _sheet_names(document: Document) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in document.sheets if sheet.name)


def _read(chunks: list[Chunk], recipe: Recipe, progress: Progress) -> Document:
    return read_document(unpack(chunks), recipe, header_judge(recipe), progress)


def _spellings(cells: Sequence[str]) -> list[str]:
    return [spelling(cell[:200]) for cell in cells]


def _top_rows(document: Document) -> Rows:
    """Any of the first lines may be a recipe's header."""
    rows: Rows = {}
    for sheet in document.sheets:
        top = sheet.cells.head(_TOP_LINES)
        for line, cells in zip(top.index.tolist(), top.to_numpy().tolist(), strict=True):
            if not is_own_export(cells):
                plain = _spellings(cells)
                rows.setdefault(frozenset(plain) - {""}, (line, plain))
    return rows


def _header_line(attempt: Attempt, saved: SavedRecipe, rows: Rows, progress: Progress) -> int | None:
    wanted, recipe = _spellings(saved.headers), saved.recipe
    signature = frozenset(wanted) - {""}
    assert attempt.document is not None
    if signature not in rows and attempt.document.separator and (recipe.separator or recipe.encoding):
        with suppress(Refusal):
            start = text_start(unpack(attempt.upload.chunks[:1]))
            rows = _top_rows(_read(pack(start), recipe, progress))
    if not signature or signature not in rows:
        return None
    line, found = rows[signature]
    by_position = any(reference.startswith("#") for reference in recipe.columns.values())
    return None if by_position and found[: len(wanted)] != wanted else line


def owner_of(recipe: Recipe, attended: bool) -> str:
    """Whose files the recipe is for, where others' could have the same headers."""
    store = recipe.constants.get("store", recipe.constants.get("source", "")) if attended else ""
    return recipe.supplier or recipe.constants.get("supplier", "") or store


def _recognised(attempt: Attempt) -> SavedRecipe | None:
    given = attempt.recipe
    candidates = [
        s for s in attempt.fitting if not s.is_starter and given.kind in (None, s.recipe.kind)
    ]
    if owner := owner_of(given, False):
        candidates = [s for s in candidates if fold(owner_of(s.recipe, False)) == fold(owner)]
    place = _place(attempt)
    if len(candidates) == 1 and (owner or not _needs_confirming(candidates[0], attempt, place)):
        return candidates[0]
    mentioned = [s for s in candidates if _mentions(place, owner_of(s.recipe, True) or s.name)]
    if len(mentioned) == 1 or not candidates:
        return next(iter(mentioned), None)
    choices = [
        Choice(Message("{name}", name=s.name), Answer("name", s.name), _about(s.recipe))
        for s in candidates
    ]
    choices.append(Choice(Message(N_("None of these")), Answer("name", NO_RECIPE)))
    text = Message(N_("These headers are known, but others may use them too. Which recipe is it?"))
    raise Asked(Question("which-recipe", Topic.FILE, text, tuple(choices)))


def _needs_confirming(saved: SavedRecipe, attempt: Attempt, place: list[str]) -> bool:
    """It names its owner, or is for our catalogue while the file is named like a supplier's."""
    careful = attempt.attended or attempt.unwatched
    if careful and saved.recipe.supplier == OUR_CATALOGUE:
        list_words = _LIST_WORDS.difference(words(saved.name.replace("_", " ")))
        if list_words.intersection(place) or names_a_supplier(attempt):
            return True
    return bool(owner_of(saved.recipe, careful))


def names_a_supplier(attempt: Attempt) -> bool:
    """Whether the file or its folder is called after one that has a recipe."""
    return any(_mentions(_place(attempt), saved.recipe.supplier or "") for saved in attempt.recipes)


def _place(attempt: Attempt) -> list[str]:
    return words(f"{attempt.upload.folder} {attempt.upload.name}".replace("_", " "))


def _mentions(place: list[str], owner: str) -> bool:
    telling = [word for word in words(owner) if len(word) > 1 and word not in _GENERIC]
    parts = {*place, *(part.rstrip("0123456789") for part in place)}
    return bool(telling) and (parts.issuperset(telling) or "".join(telling) in parts)


def _about(recipe: Recipe) -> tuple[str, ...]:
    owner = owner_of(recipe, True)
    if not owner and recipe.supplier == OUR_CATALOGUE:
        return (_("For our own catalogue: it sets shelf prices and stock"),)
    return (_("For files from {owner}").format(owner=owner),) if owner else ()
