"""Changes made by hand. Each becomes a small file, so it takes the same checks and is a run."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from huellitas_desktop.values import columns as col
from huellitas_desktop.base.errors import RowGone
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.recipe.recipe import NO_RECIPE
from huellitas_desktop.importing.recipe.recipe import OUR_CATALOGUE
from huellitas_desktop.importing.recipe.recipe import Amendment
from huellitas_desktop.importing.recipe.recipe import Edit
from huellitas_desktop.importing.recipe.recipe import Only
from huellitas_desktop.importing.recipe.recipe import Quotes
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.importing.recipe.recipe import Repeats
from huellitas_desktop.values.typed_numbers import unmistakable
from huellitas_desktop.formats.writers import csv_file
from huellitas_desktop.shop.purchasing.orders import ORDERS
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.services.data import browsing
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.sources import Source
from huellitas_desktop.sources.made import MadeSource

Request = tuple[Source, Recipe]
FIRST_LINE = 2
# When the first changes and the others are not given, they are worked out again.
_FOLLOWERS = {
    "quantity": ("total",),
    "price": ("total", "price_estimated"),
    "stock": ("counted_on",),
}


def delivery(heading: Mapping[str, str], lines: Sequence[Mapping[str, str]]) -> Request:
    titles = {name: str(ORDERS[name].label) for name in (*heading, *lines[0])}
    rows = (
        [*heading.values(), *(unmistakable(line[name], ORDERS[name].type) for name in lines[0])]
        for line in lines
    )
    title = _("Typed delivery {number}").format(
        number=heading["delivery_note"] or heading["order_id"]
    )
    recipe = Recipe(NO_RECIPE, kind=ORDERS.name, columns=titles, repeats=Repeats.ALL)
    return _as_file(title.strip(), [titles.values(), *rows], recipe)


def new_products(items: pd.DataFrame) -> Request:
    """An item with no name is called by its code."""
    names = col.first_filled(items["name"], items["sku"])
    rows = zip(items["free_sku"].tolist(), names.tolist(), strict=True)
    recipe = Recipe(NO_RECIPE, kind=PRODUCTS.name, supplier=OUR_CATALOGUE, only=Only.ADD)
    return _as_file(_("Products added"), [("sku", "name"), *rows], recipe)


def _as_file(title: str, lines: Iterable[Iterable[str]], recipe: Recipe) -> Request:
    """The first line is the header, and every other is a row."""
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(lines)
    recipe = replace(recipe, header_row=1, quotes=Quotes.MULTILINE, keep_all_lines=True)
    return MadeSource(title, text.getvalue().encode()), recipe


def correct(
    workspace: Workspace, kind: Schema, key: str, typed: Mapping[str, str], progress: Progress
) -> Request:
    row = _stored(workspace, kind, [key], progress)
    blanks = {follower: "" for name in typed for follower in _FOLLOWERS.get(name, ())}
    derivable = all(
        typed.get(name, col.filled(row[name])[0]) for name in ("quantity", "price") if name in row
    )
    for name in blanks.keys() & set(kind.names) - typed.keys():
        if name != "total" or derivable:
            row[name] = col.emptied(row[name], col.filled(row[name]))
    source, recipe = _amendment(_("Correction"), kind, row, [key], kept=1)
    edits = tuple(Edit(FIRST_LINE, name, text) for name, text in typed.items())
    return source, replace(recipe, edits=edits)


def discontinue(workspace: Workspace, keys: list[str], progress: Progress) -> Request:
    rows = _stored(workspace, PRODUCTS, keys, progress)
    rows["active"] = col.no_integers(rows.index).fillna(0)
    return _amendment(_("Products discontinued"), PRODUCTS, rows, keys, kept=len(keys))


def delete(workspace: Workspace, kind: Schema, keys: list[str], progress: Progress) -> Request:
    return _amendment(
        _("Rows deleted"), kind, _stored(workspace, kind, keys, progress), keys, kept=0
    )


def merge(workspace: Workspace, keys: list[str], progress: Progress) -> Request:
    """The first product stays. It takes from the others what it lacks, and their stock."""
    rows = _stored(workspace, PRODUCTS, keys, progress)
    real_first = rows.sort_values("price_estimated", kind="stable")
    together = {"price": ("currency", "price_estimated"), "cost": ("cost_currency",)}
    followers = {name for names in together.values() for name in names}
    merged = rows.copy()
    for name in set(PRODUCTS.names) - followers - {"variant"}:
        order = real_first if name == "price" else rows
        if len(donors := order[col.filled(order[name])]):
            for taken in (name, *together.get(name, ())):
                merged.loc[0, taken] = donors[taken].iloc[0]
    if col.filled(rows["stock"]).any():
        merged.loc[0, "stock"], merged.loc[0, "counted_on"] = (
            rows["stock"].sum(),
            rows["counted_on"].max(),
        )
    return _amendment(_("Products merged"), PRODUCTS, merged, keys, kept=1)


def _stored(workspace: Workspace, kind: Schema, keys: list[str], progress: Progress) -> pd.DataFrame:
    rows = browsing.page(workspace, kind, col.texts(keys), progress)
    if not col.filled(rows["run_id"]).all():
        raise RowGone
    return rows


def _amendment(title: str, kind: Schema, rows: pd.DataFrame, keys: list[str], kept: int) -> Request:
    content = io.BytesIO()
    csv_file.write(content, kind, [rows])
    recipe = Recipe(
        NO_RECIPE,
        kind=kind.name,
        supplier=OUR_CATALOGUE,
        clear_empty=True,
        allow_renames=True,
        amendment=Amendment(tuple(keys), kept),
    )
    return MadeSource(title, content.getvalue()), recipe
