"""The lines that a job at the counter gathers, and the products that they are."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from huellitas_desktop.base.errors import Refusal, RowGone
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.shop.catalogue.aliases import heirs
from huellitas_desktop.shop.catalogue.products import PRODUCTS, full_names
from huellitas_desktop.shop.desk import Desk
from huellitas_desktop.store.data import rows
from huellitas_desktop.values import columns as col


class Line(NamedTuple):
    product_id: int | None
    """None while nobody knows what its code is."""
    quantity: int
    code: str = ""
    name: str = ""
    price: int | None = None
    at: str = ""
    """When it was last scanned or changed, in the shop's time, as ISO. Nothing means now."""
    on_hand: int | None = None
    """What the stock was then."""
    in_units: bool = False
    """Its quantity is of units, even if its code turns out to be a box's."""

    @property
    def item(self) -> int | str:
        """Two lines with the same are one."""
        return self.product_id or self.code or self.name


def products_by_id(desk: Desk, ids: Sequence[int]) -> pd.DataFrame:
    """As any merges have left them, on lines numbered from 1."""
    merged = heirs(desk.database)
    wanted = pd.Series([merged.get(one, one) for one in ids], range(1, len(ids) + 1), "Int64")
    stored = rows.where(desk.database, PRODUCTS, "product_id", wanted.tolist())
    if not col.among(wanted, stored["product_id"]).all():
        raise RowGone
    return col.aligned(stored, stored["product_id"], wanted)


def with_products(desk: Desk, lines: Sequence[Line]) -> tuple[list[Line], pd.DataFrame]:
    """A line for each product, and those products in the same order."""
    merged, found = heirs(desk.database), dict[int, Line]()
    for line in lines:
        if line.product_id is None:
            sentence = N_("“{code}” is no product of ours. Link it, add it or remove it first.")
            raise Refusal("unknown-code", Message(sentence, code=line.item))
        product_id = merged.get(line.product_id, line.product_id)
        so_far = found[product_id].quantity if product_id in found else 0
        found[product_id] = line._replace(product_id=product_id, quantity=so_far + line.quantity)
    if not found:
        raise Refusal("no-lines", Message(N_("Scan or type at least one line.")))
    return list(found.values()), products_by_id(desk, list(found))


def titles_of(products: pd.DataFrame) -> list[str]:
    return list(full_names(products).tolist())
