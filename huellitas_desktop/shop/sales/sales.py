"""What the shop sells."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.schema import Need
from huellitas_desktop.shop.lines.fields import AMOUNTS
from huellitas_desktop.shop.lines.fields import ITEM
from huellitas_desktop.shop.lines.line_total import FillTotal
from huellitas_desktop.shop.lines.line_total import KeepTotal
from huellitas_desktop.rules.required import SaleNeeds
from huellitas_desktop.importing.rules.amounts.stored_currency import StoredCurrency
from huellitas_desktop.shop.sales.ticket_lines import TicketHeading
from huellitas_desktop.shop.sales.ticket_lines import TicketTotals
from huellitas_desktop.shop.sales.ticket_lines import VoidSales

SALES = Schema(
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
