"""Recognises the product exports of web-shop platforms, whose columns are known."""

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.column_map import KnownLayout
from huellitas_desktop.shop.catalogue.rules.storefront_rows import StorefrontRows
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import spelling

_MOST_OPTIONS = 10


def find_storefront(table: Table) -> KnownLayout | None:
    positions = {spelling(header): at for at, header in reversed(list(enumerate(table.headers)))}

    def present(headers: list[str]) -> list[int]:
        return [positions[key] for key in map(spelling, headers) if key in positions]

    def first(groups: dict[str, list[str]]) -> dict[str, int]:
        """Of each group's columns, the first that holds anything."""
        return {
            name: max(found, key=lambda column: bool(col.filled(table.text(column)).any()))
            for name, headers in groups.items()
            if name != "option" and (found := present(headers))
        }

    for platform, layout in vocabulary("storefronts").items():
        if all(map(present, layout["signature"])):
            numbers = range(1, _MOST_OPTIONS + 1)
            options = present([h.format(n=n) for n in numbers for h in layout["roles"]["option"]])
            rule = StorefrontRows(platform, first(layout["roles"]), tuple(options))
            return KnownLayout(first(layout["fields"]), (rule,))
    return None
