"""Counts, losses and transfers that are typed for one product."""

from collections.abc import Mapping

import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.desk import Desk
from huellitas_desktop.shop.editing.edit import Edit
from huellitas_desktop.shop.stock.counts import MOVEMENTS, SHARED, counting, place_of
from huellitas_desktop.shop.stock.named_store import with_no_store
from huellitas_desktop.tables.change_set import ChangeSet, TableChange
from huellitas_desktop.tables.keys import called, with_keys
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import written
from huellitas_desktop.values.text import tidy


def recounting(desk: Desk, products: pd.DataFrame, store: str = "", *, now: bool) -> TableChange:
    """Stores each row's `stock` and `counted_on` as a store's count, or as the shared one."""
    place, index = place_of(store, desk.settings.main_store) if store else SHARED, products.index
    counts = products[["product_id", "stock", "counted_on"]].assign(
        place=col.repeated(place, index),
        store=col.repeated(store if place else "", index),
        time=col.repeated(f"{desk.now:%H:%M:%S}" if now else "", index),
    )
    return counting(desk.database, counts)


def count(key: str, store: str, quantity: int, desk: Desk) -> Edit:
    """What is on the shelf now."""
    before = after = desk.stored(PRODUCTS, [key])
    counted = before.assign(
        stock=_one(quantity), counted_on=col.repeated(desk.today.isoformat(), before.index)
    )
    if not store or place_of(store, desk.settings.main_store) == SHARED:
        after = counted
    elif left := with_no_store(
        desk.database, desk.today, before["product_id"], col.texts([""], [1])
    )[1]:
        sentence = N_(
            "Lines that name no store have left {quantity} of this product outside every store's "
            "stock, and a count could add them twice. First move them to the store that has them."
        )
        shown = display.shown(int(left), FieldType.QUANTITY)
        raise Refusal("no-store-stock", Message(sentence, quantity=shown))
    changes = (
        TableChange.between(PRODUCTS, before, after),
        recounting(desk, counted, store, now=True),
    )
    typed = {"stock": written(counted["stock"], FieldType.QUANTITY).iloc[0]}
    return Edit(
        _("Stock counted"), PRODUCTS, before, after, ChangeSet(changes, _runs(before)), typed
    )


def move(key: str, quantities: Mapping[str, int], reason: str, desk: Desk) -> Edit:
    """By store, what comes in or, if negative, goes out."""
    product, lines = desk.stored(PRODUCTS, [key]), range(1, len(quantities) + 1)
    texts = {
        "entry": desk.now.isoformat(),
        "date": desk.today.isoformat(),
        "time": f"{desk.now:%H:%M:%S}",
        "reason": tidy(reason),
    }
    after = pd.DataFrame(
        {
            "product_id": pd.Series(product["product_id"].iloc[0], lines, dtype="Int64"),
            "store": col.texts(quantities, lines),
            "quantity": pd.Series(list(quantities.values()), lines, dtype="Int64"),
            **{name: col.repeated(text, lines) for name, text in texts.items()},
        }
    )
    after, before = with_keys(MOVEMENTS, after), desk.stored(MOVEMENTS, [])
    title = _("Stock movement: {product}").format(product=called(PRODUCTS, product).iloc[0])
    changes = ChangeSet((TableChange.between(MOVEMENTS, before, after),), _runs(product))
    return Edit(title, MOVEMENTS, before, after, changes)


def _one(number: int) -> Column:
    return pd.Series([number], [1], dtype="Int64")


def _runs(products: pd.DataFrame) -> frozenset[int]:
    return frozenset(products["run_id"].tolist())
