"""Suppliers' lists, and the codes and names that are remembered for our products."""

from dataclasses import replace

import pandas as pd
import peewee as pw

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import keys
from huellitas_desktop.values.columns import Column
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.tables.question import Blank
from huellitas_desktop.tables.question import Choice
from huellitas_desktop.tables.question import Question
from huellitas_desktop.tables.question import Topic
from huellitas_desktop.importing.recipe.recipe import OUR_CATALOGUE
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.values.text import tidy
from huellitas_desktop.shop.catalogue.links import LINKS
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.store.data import rows

NOT_FROM_SUPPLIERS = (
    "price",
    "price_estimated",
    "stock",
    "counted_on",
    "min_stock",
    "active",
    "supplier",
)


def for_kind(recipe: Recipe, kind: Schema) -> Recipe:
    """What naming a supplier means: for a list, that its price is our cost."""
    if not recipe.supplier:
        return recipe
    if "supplier" not in kind.names:
        sentence = N_("{kind} have no supplier. Import the file without naming one.")
        raise Refusal("no-such-field", Message(sentence, kind=kind.label))
    if kind is not PRODUCTS:
        return replace(
            recipe.answered(Answer("constants", recipe.supplier, "supplier")), supplier=None
        )
    for setting in ("columns", "constants"):
        if "price" in getattr(recipe, setting):
            recipe = recipe.answered(Answer(setting, getattr(recipe, setting)["price"], "cost"))
    for name in NOT_FROM_SUPPLIERS:
        recipe = recipe.without(name)
    return replace(recipe, supplier=tidy(recipe.supplier or ""))


def ask_whose() -> None:
    ours = Choice(
        Message(N_("Our catalogue")),
        Answer("supplier", OUR_CATALOGUE),
        (_("Its prices are our shelf prices, and its stock is ours."),),
    )
    theirs = Blank(
        Message(N_("A list from this supplier")),
        Answer("supplier", None),
        prompt=N_("The supplier's name"),
    )
    text = N_("Is this our catalogue, or a supplier's list? A supplier's prices become our costs.")
    raise Asked(Question("whose-list", Topic.FILE, Message(text), (ours,), blank=theirs))


def remember_links(
    plan: Plan, recipe: Recipe, run_id: int, database: pw.Database, progress: Progress
) -> None:
    if plan.kind is not PRODUCTS:
        return
    batch = plan.batch
    if recipe.amendment:
        if plan.removed.empty:
            return
        heir = plan.rows["sku"].iloc[0] if len(plan.rows) else ""
        _pass_links_on(plan.removed["sku"], heir, run_id, database, progress)
        # A code or a barcode that was changed or merged away still finds its product.
        codes = plan.removed.melt("name", ["sku", "barcode"], value_name="code")
        links = codes[["code", "name"]].assign(sku=heir)
        links = links[col.filled(links["code"]) & bool(heir)]
        links = links[~col.among(links["code"], plan.rows["barcode"])]
    else:
        links = pd.DataFrame(
            {"code": batch[keys.ALIAS], "sku": batch["sku"], "name": batch[keys.ALIAS_NAME]}
        )
        links = links[plan.accepted & col.mask(batch[keys.TO_LINK]) & col.filled(links["code"])]
    links = links.assign(supplier=recipe.supplier or "").astype("str").drop_duplicates("code")
    links[keys.KEY] = keys.bounded(keys.document_keys(LINKS, links))
    stored = rows.for_keys(database, LINKS, links[keys.KEY], progress)
    links["name"] = col.first_filled(links["name"], stored["name"])
    known = col.filled(stored["run_id"])
    changed = col.differs(stored["sku"], links["sku"]) | col.differs(stored["name"], links["name"])
    changed &= ~col.mask(stored["run_id"] == run_id)  # a run journals a row once
    rows.add(database, LINKS, [links[~known]], run_id)
    rows.replace(database, LINKS, [links[known & changed]], run_id)


def _pass_links_on(
    gone: Column, heir: str, run_id: int, database: pw.Database, progress: Progress
) -> None:
    """Otherwise they would lead to whichever product takes the sku next."""
    links = rows.everything(database, LINKS, [keys.KEY, *LINKS.names])
    links = links[col.among(links["sku"], gone)]
    if heir:
        rows.replace(database, LINKS, [links.assign(sku=heir).astype("str")], run_id)
    else:
        rows.remove(database, LINKS, links[keys.KEY], run_id, progress)
