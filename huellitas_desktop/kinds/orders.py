"""What the shop orders and receives."""

from huellitas_desktop.core.i18n import N_
from huellitas_desktop.core.kind import Field, FieldType, Kind, Need
from huellitas_desktop.kinds.lines import AMOUNTS, ITEM
from huellitas_desktop.rules.line_total import FillTotal, KeepTotal
from huellitas_desktop.rules.proper_names import ProperNames
from huellitas_desktop.rules.required import OrderNeeds
from huellitas_desktop.rules.shipment_order import ShipmentOrder
from huellitas_desktop.rules.stored_currency import StoredCurrency

ORDERS = Kind(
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
