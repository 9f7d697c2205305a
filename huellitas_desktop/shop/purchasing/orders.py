"""What the shop orders and receives."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.schema import Need
from huellitas_desktop.shop.lines.fields import AMOUNTS
from huellitas_desktop.shop.lines.fields import ITEM
from huellitas_desktop.shop.lines.line_total import FillTotal
from huellitas_desktop.shop.lines.line_total import KeepTotal
from huellitas_desktop.importing.rules.text.proper_names import ProperNames
from huellitas_desktop.rules.required import OrderNeeds
from huellitas_desktop.shop.purchasing.shipment_order import ShipmentOrder
from huellitas_desktop.importing.rules.amounts.stored_currency import StoredCurrency

ORDERS = Schema(
    name="orders",
    title=N_("Orders"),
    description=N_("What the shop ordered or received"),
    fields=(
        Field("supplier", N_("Supplier")),
        Field("order_id", N_("Order"), FieldType.CODE, vital=True),
        Field("delivery_note", N_("Delivery note"), FieldType.CODE, vital=True),
        Field("order_date", N_("Order date"), FieldType.DATE, vital=True),
        Field("shipment_date", N_("Shipment date"), FieldType.DATE, vital=True),
        *ITEM,
        Field("last_name", N_("Last name")),
        Field("first_name", N_("First name")),
        Field("category", N_("Category")),
        Field("publication", N_("Publication")),
        *AMOUNTS,
    ),
    key=("supplier", "order_id", "delivery_note"),
    needs=(
        Need(N_("an item's code or name"), (("sku",), ("name",))),
        Need(N_("a quantity"), (("quantity",),)),
        Need(N_("an order number or a delivery note"), (("order_id",), ("delivery_note",))),
    ),
    usual_rules=(ProperNames("last_name"), ProperNames("first_name")),
    rules=(
        OrderNeeds(),
        FillTotal(),
        ShipmentOrder(),
        StoredCurrency(),
        KeepTotal(),
    ),
    units="quantity",
    together=(tuple(field.name for field in AMOUNTS),),
    has_lines=True,
)
