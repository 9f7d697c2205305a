"""What each supplier lists, whether or not the shop carries it."""

import pandas as pd
import peewee as pw

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables.keys import loose_name
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values.field_type import FieldType

ITEMS = Schema(
    name="supplier items",
    title="",
    table="hd_supplier_item",
    fields=(
        Field("supplier_key"),
        Field("code", N_("Their code"), FieldType.CODE),
        Field("name", N_("Name")),
        Field("pack", N_("Units per pack"), FieldType.QUANTITY),
        Field("listed_pack", type=FieldType.QUANTITY),
        Field("listed", type=FieldType.YES_NO),
    ),
    key=("supplier_key", "code"),
)
"""The code is what a link is remembered under. A `pack` is typed, for lists that state none.

A `listed_pack` is what the last list stated. It rounds orders, and divides no price.
"""


def items_from(database: pw.Database, supplier: str) -> pd.DataFrame:
    return rows.where(database, ITEMS, "supplier_key", [loose_name(supplier)])
