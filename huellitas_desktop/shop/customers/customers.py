"""The people who buy."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.schema import Need
from huellitas_desktop.shop.customers.emails import Emails
from huellitas_desktop.importing.rules.text.proper_names import ProperNames
from huellitas_desktop.shop.customers.whole_names import WholeNames

CUSTOMERS = Schema(
    name="customers",
    title=N_("Customers"),
    description=N_("People and their e-mail addresses"),
    fields=(
        Field("email", N_("E-mail"), vital=True),
        Field("first_name", N_("First name")),
        Field("last_name", N_("Last name")),
        Field("address", N_("Street address")),
        Field("phone", N_("Phone"), FieldType.CODE),
        Field("segment", N_("Segment")),
        Field("generated", N_("Generated"), FieldType.YES_NO, default=0),
    ),
    key=("email",),
    needs=(Need(N_("an e-mail address"), (("email",),)),),
    usual_rules=(ProperNames("first_name"), ProperNames("last_name")),
    rules=(Emails(), WholeNames()),
    called=("first_name", "last_name"),
)
