"""What is published, as kinds of run. No file is of these; their fields name what changed."""

from huellitas_desktop.core import publication  # noqa: F401 - History words its problems
from huellitas_desktop.core.i18n import N_
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.kinds.customers import CUSTOMERS
from huellitas_desktop.kinds.products import PRODUCTS

WEB_SHOP = Kind("webshop", N_("Web shop"), "", (*PRODUCTS.fields, *CUSTOMERS.fields))
MONGO = Kind("mongo", N_("MongoDB"), "", ())
