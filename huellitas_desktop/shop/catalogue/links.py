"""The other codes and names by which products are known.

No file is of this kind; it is one so that links are stamped and journalled as rows are.
"""

from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema

LINKS = Schema(
    name="links",
    title="",
    description="",
    fields=(
        Field("supplier", ""),
        Field("code", "", FieldType.CODE),
        Field("sku", "", FieldType.CODE),
        Field("name", ""),
    ),
    key=("supplier", "code"),
)
