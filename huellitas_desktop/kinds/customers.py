"""The people who buy."""

from huellitas_desktop.core.i18n import N_
from huellitas_desktop.core.kind import Field, FieldType, Kind, Need
from huellitas_desktop.rules.emails import Emails
from huellitas_desktop.rules.proper_names import ProperNames
from huellitas_desktop.rules.whole_names import WholeNames

CUSTOMERS = Kind(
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
