"""What names no store, in a shop whose every stock is a store's."""

from collections.abc import Sequence
from dataclasses import dataclass

import peewee as pw

from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.importing.answers import NO_STORE
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.settings import stored_settings
from huellitas_desktop.shop.stock.counts import COUNTS
from huellitas_desktop.shop.stock.problems import NO_STORE_NAMED
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables.question import Answer, Asked, Choice, Question, Topic
from huellitas_desktop.values import columns as col


def stores_if_none_is_shared(database: pw.Database) -> list[str]:
    """Where all the stock is some store's, so that what names no store would start another."""
    if stored_settings(database).get("main_store"):
        return []
    stores = rows.everything(database, COUNTS, ["place", "store"]).drop_duplicates("place")
    return sorted(stores["store"].tolist()) if col.filled(stores["place"]).all() else []


def which_store(stores: Sequence[str]) -> Question:
    choices = [
        Choice(Message("{name}", name=store), Answer("constants", store, "store"))
        for store in stores
    ]
    apart = (_("It is kept apart, and added to theirs."),)
    choices.append(Choice(Message(N_("None of these")), Answer("stock_of", NO_STORE), apart))
    text = Message(N_("Each store has its own stock, and this names no store. Whose is it?"))
    return Question("which-store", Topic.LOAD, text, tuple(choices))


@dataclass(frozen=True)
class NamedStore(Rule):
    name = "named-store"
    stage = Stage.CHECKS
    template = N_("Point out a line with no store, where each store has its own stock")
    moves_on: str

    def apply(self, batch: Batch, context: Context) -> Batch:
        homeless = (
            batch.is_new
            & batch.sound
            & ~col.filled(batch["store"])
            & col.filled(batch[self.moves_on])
        )
        if context.recipe.stock_of or not homeless.any():
            return batch
        stores = stores_if_none_is_shared(context.database)
        if stores and context.attended:
            raise Asked(which_store(stores))
        return batch.flag(NO_STORE_NAMED, homeless & bool(stores), "store")
