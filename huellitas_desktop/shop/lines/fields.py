"""The fields that order lines and sale lines share."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType

ITEM = (
    Field("sku", N_("Code"), FieldType.CODE, vital=True),
    Field("name", N_("Name"), vital=True),
)
AMOUNTS = (
    Field("quantity", N_("Quantity"), FieldType.QUANTITY, vital=True),
    Field("price", N_("Price"), FieldType.MONEY, currency="currency", vital=True),
    Field("total", N_("Total"), FieldType.MONEY, currency="currency", vital=True),
    Field("currency", N_("Currency"), FieldType.CURRENCY, vital=True),
)
