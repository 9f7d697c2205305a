"""The people who buy."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values.field_type import FieldType

CUSTOMERS = Schema(
    name="customers",
    title=N_("Customers"),
    table="hd_customer",
    description=N_("People and their e-mail addresses"),
    fields=(
        Field("email", N_("E-mail"), vital=True, never_cleared=True),
        Field("first_name", N_("First name")),
        Field("last_name", N_("Last name")),
        Field("address", N_("Street address")),
        Field("phone", N_("Phone"), FieldType.CODE),
        Field("segment", N_("Segment")),
        Field("generated", N_("Generated"), FieldType.YES_NO, default=0),
    ),
    key=("email",),
    called=("first_name", "last_name"),
)
