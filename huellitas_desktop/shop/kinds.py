"""The kinds of file, one a module."""

from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.shop.customers.customers import CUSTOMERS
from huellitas_desktop.kinds.destinations import MONGO
from huellitas_desktop.kinds.destinations import WEB_SHOP
from huellitas_desktop.shop.purchasing.orders import ORDERS
from huellitas_desktop.shop.parts.parts import PARTS
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.sales.sales import SALES

KINDS: dict[str, Schema] = {kind.name: kind for kind in (PRODUCTS, ORDERS, SALES, PARTS, CUSTOMERS)}
RUN_KINDS = KINDS | {kind.name: kind for kind in (WEB_SHOP, MONGO)}

__all__ = [
    "CUSTOMERS",
    "KINDS",
    "MONGO",
    "ORDERS",
    "PARTS",
    "PRODUCTS",
    "RUN_KINDS",
    "SALES",
    "WEB_SHOP",
]
