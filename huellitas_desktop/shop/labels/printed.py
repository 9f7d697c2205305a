"""The price that each product was last printed at, and so which need printing again."""

from enum import StrEnum

import peewee as pw

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.shop.catalogue.products import PRODUCT_ID, PRODUCTS
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.data.row_models import journal_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values import columns as col


class Paper(StrEnum):
    LABELS = "labels"
    PRICE_LIST = "price list"


PRINTED = Schema(
    name="printed",
    title=N_("Printed prices"),
    table="hd_printed",
    fields=tuple(PRODUCTS[name] for name in ("sku", "name", "price", "currency")),
    inner=(PRODUCT_ID, Field("paper")),
    key=("product_id", "paper"),
)


def to_print(database: pw.Database, paper: Paper) -> tuple[list[int], list[int]]:
    """The products whose price has changed, and the others that were never printed.

    One that was never printed has changed if it has ever had another price.
    """
    names = ["product_id", "price", "currency"]
    ours = rows.everything(database, PRODUCTS, [*names, "active", "price_estimated"])
    ours = ours[
        col.mask((ours["price"] > 0) & (ours["active"] == 1) & (ours["price_estimated"] == 0))
    ]
    printed = rows.where(database, PRINTED, "paper", [paper.value])
    last = col.aligned(printed[names], printed["product_id"], ours["product_id"])
    earlier = bulk.select(database, journal_of(PRODUCTS), names[:2], "WHERE price IS NOT NULL")
    now = col.aligned(ours[["price"]], ours["product_id"], earlier["product_id"])["price"]
    repriced = col.among(
        ours["product_id"], earlier["product_id"][col.mask(earlier["price"] != now)]
    )
    never = ~col.filled(last["product_id"])
    differs = col.differs(last["price"], ours["price"]) | col.differs(
        last["currency"], ours["currency"]
    )
    changed, ids = differs & (~never | repriced), ours["product_id"]
    return ids[changed].tolist(), ids[never & ~changed].tolist()
