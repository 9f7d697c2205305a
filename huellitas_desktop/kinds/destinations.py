"""What is published, as kinds of run. No file is of these; their fields name what changed."""

from huellitas_desktop.publishing.webshop import publication
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.shop.customers.customers import CUSTOMERS
from huellitas_desktop.shop.catalogue.products import PRODUCTS

WEB_SHOP = Schema("webshop", N_("Web shop"), "", (*PRODUCTS.fields, *CUSTOMERS.fields))
MONGO = Schema("mongo", N_("MongoDB"), "", ())
