"""What a file's stock figures mean: which are new counts, of whose stock, and as at when."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.importing.answers import NO_STORE
from huellitas_desktop.importing.batch import Batch, RowFacts
from huellitas_desktop.importing.mapping.doubts import for_every_row
from huellitas_desktop.importing.parse.dating import FileDate
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.product_files.problems import STORES_DISAGREE
from huellitas_desktop.shop.purchasing.orders import ORDERS
from huellitas_desktop.shop.registers import STORE_NAMES
from huellitas_desktop.shop.sales.sales import SALES
from huellitas_desktop.shop.settings import changing, stored_settings
from huellitas_desktop.shop.stock.counts import (
    COUNTS,
    SHARED,
    counting,
    counts_at,
    is_shared_stock,
    own_stores,
    place_of,
    with_merged_counts,
)
from huellitas_desktop.shop.stock.named_store import (
    is_it_in_the_count,
    stores_if_none_is_shared,
    which_store,
    with_no_store,
)
from huellitas_desktop.store.data import rows, search
from huellitas_desktop.tables.change_set import ChangeSet
from huellitas_desktop.tables.keys import loose_name
from huellitas_desktop.tables.query import Condition, Filter
from huellitas_desktop.tables.question import Answer, Asked, Blank, Choice, Question, Topic
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.text import shorten


@dataclass(frozen=True, eq=False)
class Counted(RowFacts):
    place: Column
    is_now: Column
    """It is as at this moment, rather than at the opening of its day."""
    takes_in: Column
    """It includes goods that lines with no store left outside every store's stock."""


def main_store(context: Context) -> str:
    """With the answer that this very file gives."""
    given = context.recipe.stock_of
    stored = stored_settings(context.database).get("main_store", "")
    if not given or given == NO_STORE or loose_name(given) == loose_name(stored):
        return stored
    places = rows.everything(context.database, COUNTS, ["place"])["place"]
    if stored or col.mask(places == loose_name(given)).any():
        sentence = N_(
            "The stock that is no store's cannot become that of {name}: one of the two has been "
            "counted as a store's already. Import the count without saying whose it is."
        )
        raise Refusal("bad-stock-of", Message(sentence, name=given))
    return STORE_NAMES.spelling(context.database, given)


def places_of(batch: Batch, context: Context) -> Column:
    main = main_store(context)
    return col.map_distinct(batch["store"], lambda store: place_of(store, main))


def with_stores_counts(batch: Batch, context: Context) -> Batch:
    """Lays the rows that count a store's own stock over that store's last counts."""
    places = places_of(batch, context)
    if not (own := col.filled(places)).any():
        return batch
    _ask_whose(batch["store"][own & col.filled(batch["stock"]) & batch.sound], context)
    counts = counts_at(context.database, batch.stored["product_id"], places)
    counts["stock"] = with_merged_counts(
        context.database, batch.stored["product_id"], places, counts["stock"]
    )
    return batch.stored_elsewhere(own, counts[["stock", "counted_on"]], counts["run_id"])


def _ask_whose(stores: Column, context: Context) -> None:
    """Before a store gets its own stock, in case the shop's has been that store's all along."""
    if context.recipe.stock_of or main_store(context):
        return
    database = context.database
    counts = rows.everything(database, COUNTS, ["place", "store"])
    known = own_stores(counts)
    new = [store for store in stores.unique().tolist() if loose_name(store) not in known]
    orders = rows.everything(database, ORDERS, ["product_id", "store", "shipment_date"])
    received = col.filled(orders["product_id"]) & col.filled(orders["shipment_date"])
    if not new or not (
        is_shared_stock(counts).any() or (received & ~col.filled(orders["store"])).any()
    ):
        return
    sentence = N_(
        "This count is of {stores}, but the shop already has stock that is no store's. Whose is it?"
    )
    choices = [
        Choice(
            Message("{name}", name=store),
            Answer("stock_of", store),
            (_("The new count takes its place."),),
        )
        for store in new
    ]
    other = (_("It stays, and this count is added to it."),)
    choices.append(Choice(Message(N_("Another store's")), Answer("stock_of", NO_STORE), other))
    blank = Blank(
        Message(N_("It is this store's")), Answer("stock_of", None), prompt=N_("The store's name")
    )
    text = Message(sentence, stores=shorten(", ".join(new)))
    raise Asked(Question("whose-stock", Topic.LOAD, text, tuple(choices), "--stock-of NAME", blank))


@dataclass(frozen=True)
class StockCount(Rule):
    name = "stock-count"
    stage = Stage.STORED
    template = N_("Date a new stock figure now, unless the file dates it")

    def apply(self, batch: Batch, context: Context) -> Batch:
        stored, index, counted = batch.stored, batch.values.index, col.filled(batch["stock"])
        differs = counted & col.differs(stored["stock"], batch["stock"])
        dates = col.emptied(batch["counted_on"], ~counted)
        if "counted_on" in batch.columns:  # a new figure beside the old date: an export was edited
            dates = col.emptied(dates, differs & ~col.differs(stored["counted_on"], dates))
        dates = col.emptied(dates, ~differs & col.mask(dates < stored["counted_on"]))
        is_now = ~col.filled(dates) & (counted if context.recipe.is_count else differs)
        places = places_of(batch, context)
        is_new = (
            is_now | (counted & col.differs(stored["counted_on"], dates) & col.filled(dates))
        ) & batch.sound
        if (is_new & ~col.filled(places)).any() and not context.recipe.stock_of:
            if stores := stores_if_none_is_shared(context.database):
                raise Asked(which_store(stores))
        if (is_now & batch.sound).any() and not context.recipe.is_count:
            _ask_when(batch.fact(FileDate), context)
        takes_in = _takes_in(batch, is_new & col.filled(places), dates, context)
        facts = Counted(places, pd.Series(is_now, index), pd.Series(takes_in, index))
        batch = batch.with_change("counted_on", dates.mask(is_now, context.today.isoformat()))
        return replace(batch.with_fact(facts), renewed=is_now)


def _takes_in(batch: Batch, of_a_store: Mask, dates: Column, context: Context) -> Mask:
    if context.recipe.stock_of or not of_a_store.any():
        return batch.nowhere()
    left = with_no_store(context.database, context.today, batch.inner["product_id"], dates)
    found = of_a_store & col.mask(left != 0)
    if found.any() and not context.recipe.includes_no_store:
        at = int(np.argmax(found))
        raise Asked(is_it_in_the_count(batch.merged("name").iloc[at], int(left.iloc[at])))
    return found


def _ask_when(dated: FileDate | None, context: Context) -> None:
    """A count is as at now, unless its file is of an earlier day and goods have moved since."""
    if dated is None or dated.latest >= context.today:
        return
    day = dated.latest.isoformat()
    since = ((SALES, "date"), (ORDERS, "shipment_date"))
    if any(
        search.exists(context.database, kind, Filter(name, Condition.AT_LEAST, day))
        for kind, name in since
    ):
        sentence = N_(
            "The file is of {day}, and goods have moved since. When was its stock counted?"
        )
        that_day = display.long_date(dated.latest)
        choices = (
            Choice(
                Message(N_("Before opening on {day}"), day=that_day),
                Answer("constants", day, "counted_on"),
            ),
            Choice(Message(N_("Just now")), Answer("is_count", True)),
        )
        text, blank = Message(sentence, day=that_day), for_every_row(PRODUCTS["counted_on"])
        raise Asked(
            Question(
                "when-counted", Topic.LOAD, text, choices, "--set counted_on=YYYY-MM-DD", blank
            )
        )


def counts_left_by(plan: Plan, context: Context) -> ChangeSet:
    batch, database, found = plan.batch, context.database, plan.batch.fact(Counted)
    assert found is not None
    changed = col.differs(batch.stored["stock"], plan.rows["stock"])
    changed |= col.differs(batch.stored["counted_on"], plan.rows["counted_on"])
    if batch.renewed is not None:
        changed |= batch.renewed
    time = col.repeated(f"{context.now:%H:%M:%S}", plan.rows.index)
    counts = plan.rows[["product_id", "stock", "counted_on"]].assign(
        place=found.place,
        store=col.emptied(batch["store"], ~col.filled(found.place)),
        time=col.emptied(time, ~col.mask(found.is_now)),
    )
    counted = plan.accepted & changed
    taken_in = counts[counted & col.mask(found.takes_in)]
    taken_in = taken_in.assign(place=SHARED, stock=taken_in["stock"] * 0)
    changes = ChangeSet((counting(database, pd.concat([counts[counted], taken_in])),))
    stores = batch["store"][counted].unique().tolist()
    if context.recipe.stock_of not in (None, NO_STORE):
        stores.append(main := main_store(context))
        changes += changing(database, {"main_store": main})
    return changes + STORE_NAMES.adding(database, stores)


@dataclass(frozen=True)
class OneProductInEachStore(Rule):
    name = "one-product-in-each-store"
    stage = Stage.CHECKS
    template = N_("Hold a product whose rows for different stores disagree")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if not batch.has_text("store"):
            return batch
        places, live = places_of(batch, context), ~batch.aside & col.filled(batch.keys)
        names = [name for name in batch.kind.names if name not in ("stock", "counted_on")]
        values = pd.Series(
            col.group_numbers([batch.merged(name) for name in names]), batch.keys.index
        )
        keys = col.emptied(batch.keys, ~live)
        clash = col.mask(values.groupby(keys).transform("nunique") > 1)
        clash |= pd.DataFrame({"key": keys, "place": places}).duplicated(keep=False).to_numpy()
        return batch.flag(STORES_DISAGREE, clash & live)
