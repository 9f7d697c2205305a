"""What the shop sells."""

from huellitas_desktop.core.i18n import N_
from huellitas_desktop.core.kind import Field, FieldType, Kind, Need
from huellitas_desktop.kinds.lines import AMOUNTS, ITEM
from huellitas_desktop.rules.line_total import FillTotal, KeepTotal
from huellitas_desktop.rules.required import SaleNeeds
from huellitas_desktop.rules.stored_currency import StoredCurrency
from huellitas_desktop.rules.ticket_lines import TicketHeading, TicketTotals, VoidSales

SALES = Kind(
    name="sales",
    title=N_("Sales"),
    description=N_("Lines from the till or the web shop"),
    fields=(
        Field("store", N_("Store")),
        Field("sale_id", N_("Sale number"), FieldType.CODE, vital=True),
        Field("date", N_("Date"), FieldType.DATE, vital=True),
        *ITEM,
        Field("customer_id", N_("Customer"), FieldType.CODE),
        *AMOUNTS,
        Field("payment_method", N_("Payment method")),
        Field("customer_type", N_("Customer type")),
    ),
    key=("store", "date", "sale_id"),
    needs=(Need(N_("a total, or a quantity and a price"), (("total",), ("quantity", "price"))),),
    rules=(
        TicketHeading(),
        TicketTotals(),
        VoidSales(),
        SaleNeeds(),
        FillTotal(),
        StoredCurrency(),
        KeepTotal(),
    ),
    units="quantity",
    together=(tuple(field.name for field in AMOUNTS),),
    has_lines=True,
    keyed_by_content_without="sale_id",
)
