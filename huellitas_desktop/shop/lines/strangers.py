"""Tells which of the lines that have no product are about the same thing."""

from collections import defaultdict

import pandas as pd

from huellitas_desktop.shop.lines.tie_lines import suppliers_of
from huellitas_desktop.tables.keys import SEPARATOR, plain_name
from huellitas_desktop.tables.query import Condition, Filter
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.names import related
from huellitas_desktop.values.text import fold


def stranger_keys(lines: pd.DataFrame) -> Column:
    """One for each code, or for each name where there is none. Suppliers' codes may clash."""
    names_of_code: dict[str, list[str]] = defaultdict(list)
    by_name: dict[str, str] = {}

    def key(text: str) -> str:
        supplier, code, name = text.split(SEPARATOR)
        plain = plain_name(fold(name))
        if plain in by_name and (supplier or not code):
            return by_name[plain]
        if not code:
            return SEPARATOR + plain
        known = names_of_code[code]
        fits = (
            at
            for at, one in enumerate(known)
            if not (supplier and name and one) or related(name, one)
        )
        if (at := next(fits, len(known))) == len(known):
            known.append(name)
        found = SEPARATOR.join(("", code, str(at)))
        if plain:
            by_name.setdefault(plain, found)
        return found

    texts = col.joined([suppliers_of(lines), lines["sku"], lines["name"]], SEPARATOR)
    coded = col.filled(lines["sku"])  # first, so that a line with only a name can join them
    return col.map_distinct(col.map_distinct(texts, key, coded), key, ~coded)


def spellings(lines: pd.DataFrame) -> dict[str, Filter]:
    """For each key, what finds its lines under all their codes and names."""
    found: dict[str, list[str]] = defaultdict(list)
    written = lines[["key"]].assign(item=col.first_filled(lines["sku"], lines["name"]))
    for key, item in written.drop_duplicates().to_numpy().tolist():
        found[key].append(item)
    return {key: Filter("sku", Condition.ITEM, tuple(items)) for key, items in found.items()}
