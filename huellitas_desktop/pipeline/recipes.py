"""Chooses the saved recipe for a file, and makes the one to save after it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import peewee as pw

from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.i18n import N_, Message, _
from huellitas_desktop.core.packed import Chunk, pack, unpack
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.question import Asked, Choice, Conclusion, Question, Topic
from huellitas_desktop.core.recipe import NO_RECIPE, OUR_CATALOGUE, Answer, Recipe
from huellitas_desktop.core.table import Document
from huellitas_desktop.core.text import fold, spelling, words
from huellitas_desktop.pipeline.layout import is_own_export
from huellitas_desktop.pipeline.lexicon import header_judge
from huellitas_desktop.pipeline.recipe_file import SavedRecipe, saved_from_json, starters
from huellitas_desktop.pipeline.study import Study
from huellitas_desktop.readers import read_document, text_start
from huellitas_desktop.store import recipes

_TOP_LINES = 150
_GENERIC = {"sa", "srl", "sas", "de", "la", "el", "los", "las", "y", "the", "inc", "ltd", "co"}
_GENERIC |= {"distribuidora", "mayorista", "importadora", "hnos", "hermanos"}
_LIST_WORDS = {"lista", "listas", "list", "pricelist", "proveedor", "proveedores", "supplier"}
Rows = dict[frozenset[str], tuple[int, list[str]]]


def saved_recipes(database: pw.Database) -> list[SavedRecipe]:
    return list(map(saved_from_json, recipes.everything(database)))


def named(name: str, among: Sequence[SavedRecipe]) -> SavedRecipe:
    for saved in among:
        if spelling(saved.name) == spelling(name) and (spelling(name) or saved.name == name):
            return saved
    sentence = N_("There is no recipe “{name}”. There are: {names}.")
    names = ", ".join(saved.name for saved in among)
    raise Refusal("no-such-recipe", Message(sentence, name=name, names=names))


def adopt(study: Study, database: pw.Database, progress: Progress) -> None:
    """Reads the file, and lays the user's answers over the recipe that is for it."""
    given = study.recipe
    study.recipes = [*saved_recipes(database), *starters()]
    if given.name and not given.adopted:
        study.recipe = given.over(named(given.name, study.recipes).recipe)
        study.document = None
    study.document = study.document or _read(study.upload.chunks, study.recipe, progress)
    rows = _top_rows(study.document)
    lines = {saved.name: _header_line(study, saved, rows, progress) for saved in study.recipes}
    study.fitting = [saved for saved in study.recipes if lines[saved.name] is not None]

    if given.name is None and (saved := _recognised(study)):
        study.recipe = given.over(saved.recipe)
        if saved.recipe.separator or saved.recipe.encoding or saved.recipe.quotes:
            study.document = _read(study.upload.chunks, study.recipe, progress)
    if study.recipe.name and not given.adopted:
        saved = named(study.recipe.name, study.recipes)
        if saved.sheets != _sheet_names(study.document):  # next month's may be the one that is new
            study.recipe = replace(study.recipe, sheet=given.sheet)
        if saved.recipe.header_row and given.header_row is None and lines[saved.name]:
            study.recipe = replace(study.recipe, header_row=lines[saved.name])
    if study.recipe.name:
        text = Message(N_("The recipe “{name}” is used."), name=study.recipe.name)
        study.conclusions.append(Conclusion(Topic.FILE, text))


def to_save(study: Study, name: str) -> SavedRecipe:
    assert study.kind is not None
    assert study.table is not None
    assert study.document is not None
    recipe = replace(study.recipe.lasting(), name=name, kind=study.kind.name)
    headers = study.table.headers if any(study.table.headers) else ()
    return SavedRecipe(recipe, headers, _sheet_names(study.document))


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


def _header_line(study: Study, saved: SavedRecipe, rows: Rows, progress: Progress) -> int | None:
    wanted, recipe = _spellings(saved.headers), saved.recipe
    signature = frozenset(wanted) - {""}
    assert study.document is not None
    if signature not in rows and study.document.separator and (recipe.separator or recipe.encoding):
        with suppress(Refusal):
            start = text_start(unpack(study.upload.chunks[:1]))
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


def _recognised(study: Study) -> SavedRecipe | None:
    given = study.recipe
    candidates = [
        s for s in study.fitting if not s.is_starter and given.kind in (None, s.recipe.kind)
    ]
    if owner := owner_of(given, False):
        candidates = [s for s in candidates if fold(owner_of(s.recipe, False)) == fold(owner)]
    place = _place(study)
    if len(candidates) == 1 and (owner or not _needs_confirming(candidates[0], study, place)):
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


def _needs_confirming(saved: SavedRecipe, study: Study, place: list[str]) -> bool:
    """It names its owner, or is for our catalogue while the file is named like a supplier's."""
    careful = study.attended or study.unwatched
    if careful and saved.recipe.supplier == OUR_CATALOGUE:
        list_words = _LIST_WORDS.difference(words(saved.name.replace("_", " ")))
        if list_words.intersection(place) or names_a_supplier(study):
            return True
    return bool(owner_of(saved.recipe, careful))


def names_a_supplier(study: Study) -> bool:
    """Whether the file or its folder is called after one that has a recipe."""
    return any(_mentions(_place(study), saved.recipe.supplier or "") for saved in study.recipes)


def _place(study: Study) -> list[str]:
    return words(f"{study.upload.folder} {study.upload.name}".replace("_", " "))


def _mentions(place: list[str], owner: str) -> bool:
    telling = [word for word in words(owner) if len(word) > 1 and word not in _GENERIC]
    parts = {*place, *(part.rstrip("0123456789") for part in place)}
    return bool(telling) and (parts.issuperset(telling) or "".join(telling) in parts)


def _about(recipe: Recipe) -> tuple[str, ...]:
    owner = owner_of(recipe, True)
    if not owner and recipe.supplier == OUR_CATALOGUE:
        return (_("For our own catalogue: it sets shelf prices and stock"),)
    return (_("For files from {owner}").format(owner=owner),) if owner else ()
