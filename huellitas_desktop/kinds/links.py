"""The other codes and names by which products are known.

No file is of this kind; it is one so that links are stamped and journalled as rows are.
"""

from huellitas_desktop.core.kind import Field, FieldType, Kind

LINKS = Kind(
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
