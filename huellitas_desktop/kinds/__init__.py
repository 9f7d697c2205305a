"""The kinds of file, one a module."""

from huellitas_desktop.core.kind import Kind
from huellitas_desktop.kinds.customers import CUSTOMERS
from huellitas_desktop.kinds.destinations import MONGO, WEB_SHOP
from huellitas_desktop.kinds.orders import ORDERS
from huellitas_desktop.kinds.parts import PARTS
from huellitas_desktop.kinds.products import PRODUCTS
from huellitas_desktop.kinds.sales import SALES

KINDS: dict[str, Kind] = {kind.name: kind for kind in (PRODUCTS, ORDERS, SALES, PARTS, CUSTOMERS)}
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
