"""What it means that a file of products is a supplier's list: its price is their offer to us."""

from dataclasses import dataclass, replace

import peewee as pw

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.profile import AnyAnswers
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.suppliers.offers import offers_by
from huellitas_desktop.shop.suppliers.problems import OTHER_SUPPLIER
from huellitas_desktop.tables.keys import loose_name
from huellitas_desktop.tables.question import Answer
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.text import tidy

NOT_FROM_SUPPLIERS = (
    "price",
    "price_estimated",
    "stock",
    "counted_on",
    "min_stock",
    "active",
    "supplier",
    "store",
)


def as_a_list(answers: AnyAnswers) -> AnyAnswers:
    for setting, given in (("columns", answers.columns), ("constants", answers.constants)):
        if "price" in given:
            answers = answers.answered(Answer(setting, given["price"], "cost"))
    for name in NOT_FROM_SUPPLIERS:
        answers = answers.without(name)
    return replace(answers, supplier=tidy(answers.supplier or ""))


def others_products(batch: Batch, supplier: str) -> Mask:
    """The rows whose products have another supplier, so that this one's offer is not their cost."""
    own = col.map_distinct(batch.stored["supplier"], loose_name)
    return col.filled(own) & col.mask(own != loose_name(supplier))


def with_their_offers(batch: Batch, supplier: str, database: pw.Database) -> Batch:
    """Lays those rows over this supplier's offers, in the place of the products' own costs."""
    others = others_products(batch, supplier)
    if not others.any():
        return batch
    offers = offers_by(
        database, batch.stored["product_id"], col.repeated(supplier, batch.stored.index)
    )
    return batch.stored_elsewhere(others, offers[["cost", "cost_currency"]], offers["run_id"])


@dataclass(frozen=True)
class OwnSupplierOnly(Rule):
    name = "own-supplier-only"
    for_corrections = True
    stage = Stage.CHECKS
    template = N_("Take a product's cost and price only from its own supplier")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.recipe.supplier:
            others = others_products(batch, context.recipe.supplier)
            for name in ("price", "currency", "price_estimated"):
                batch = batch.with_values(name, col.emptied(batch[name], others))
            changing = (
                others
                & col.filled(batch["cost"])
                & col.differs(batch.stored["cost"], batch["cost"])
            )
            return batch.flag(OTHER_SUPPLIER, changing, "cost", supplier=batch.stored["supplier"])
        return _with_new_suppliers_cost(batch, context.database)


def _with_new_suppliers_cost(batch: Batch, database: pw.Database) -> Batch:
    """A product that changes supplier, with no cost of its own in the file, takes their offer."""
    old, new = (
        col.map_distinct(side["supplier"], loose_name) for side in (batch.stored, batch.values)
    )
    repeats_old_cost = ~col.filled(batch["cost"]) | ~col.differs(
        batch.stored["cost"], batch["cost"]
    )
    moving = ~batch.is_new & col.filled(new) & col.differs(old, new) & repeats_old_cost
    if not moving.any():
        return batch
    offers = offers_by(database, batch.stored["product_id"], batch["supplier"])
    for name in ("cost", "cost_currency"):
        batch = batch.with_change(
            name, batch[name].mask(moving & col.filled(offers["cost"]), offers[name])
        )
    return batch
