"""What can be wrong with an order line."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.problem import HELD, NOTICE, declare

# fmt: off
MISSING_DOCUMENT = declare(
    "missing-document", HELD, N_("No order or delivery note"),
    N_("The row has neither an order number nor a delivery note."))
SHIPPED_BEFORE_ORDER = declare(
    "shipped-before-order", HELD, N_("Shipped before it was ordered"),
    N_("The shipment on {shipped} comes before the order on {ordered}."))
RECEIVED_THAT_DAY = declare(
    "received-that-day", NOTICE, N_("Received already that day"),
    N_("“{value}” came from this supplier that same day, in note {number}. Is this another one?"))
# fmt: on
