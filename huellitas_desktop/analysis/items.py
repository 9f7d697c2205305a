"""Which product a sale's or an order's line is about."""

from collections import Counter, defaultdict

import pandas as pd

from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.tables.keys import SEPARATOR
from huellitas_desktop.tables.keys import plain_name
from huellitas_desktop.values.names import related
from huellitas_desktop.tables.query import Condition
from huellitas_desktop.tables.query import Filter
from huellitas_desktop.tables.report import BARE_NAME
from huellitas_desktop.tables.report import Figures
from huellitas_desktop.values.text import fold

PRODUCT_FIELDS = ("sku", "name", "variant", "barcode")


def _plain(name: str) -> str:
    return plain_name(fold(name))


def _unique(keys: list[str], skus: list[str]) -> dict[str, str]:
    counts = Counter(keys)
    return {key: sku for key, sku in zip(keys, skus, strict=True) if key and counts[key] == 1}


class Items:
    """An item's key is its product's sku. One that is not in the catalogue gets a key apart."""

    def __init__(self, figures: Figures, products: pd.DataFrame) -> None:
        skus, names, variants, barcodes = (products[name].tolist() for name in PRODUCT_FIELDS)
        self.names: dict[str, str] = dict(zip(skus, names, strict=True))
        in_full = [f"{name} ({variant})" for name, variant in zip(names, variants, strict=True)]
        self._by_name = _unique(list(map(_plain, [*names, *in_full])), skus * 2)
        links = figures.rows("links", ("supplier", "code", "sku"))[["supplier", "code", "sku"]]
        self._links: dict[tuple[str, str], str] = {
            (plain_name(supplier), code): sku for supplier, code, sku in links.to_numpy().tolist()
        }
        self._by_barcode = _unique(barcodes, skus)
        self._by_code = {code: sku for (owner, code), sku in self._links.items() if not owner}
        self._by_code = self._by_barcode | self._by_code | dict(zip(skus, skus, strict=True))
        self._strangers: dict[str, list[str]] = defaultdict(list)
        """For each code that is no product's, the different names under which it has come."""

    def keys(self, lines: pd.DataFrame) -> Column:
        suppliers = lines["supplier"] if "supplier" in lines else col.repeated("", lines.index)
        texts = col.joined([suppliers, lines["sku"], lines["name"]], SEPARATOR)
        coded = col.filled(lines["sku"])  # first, so that a line with only a name can join them
        return col.map_distinct(col.map_distinct(texts, self._key, coded), self._key, ~coded)

    def _key(self, text: str) -> str:
        supplier, code, name = text.split(SEPARATOR)
        plain = _plain(name)
        if supplier and (linked := self._links.get((plain_name(supplier), code or plain))):
            return linked
        sku = self._by_code.get(code)
        theirs = supplier and name and code not in self._by_barcode
        if sku in self.names and (not theirs or related(name, self.names[sku])):
            return sku
        if (supplier or not code) and (
            sku := self._by_name.get(plain) or self._links.get(("", plain))
        ):
            return sku
        if not code:
            return SEPARATOR + plain
        known = self._strangers[code]
        fits = (at for at, one in enumerate(known) if not (theirs and one) or related(name, one))
        if (at := next(fits, len(known))) == len(known):
            known.append(name)
        key = SEPARATOR.join(("", code, str(at)))
        if plain:
            self._by_name.setdefault(plain, key)
        return key


def spellings(lines: pd.DataFrame) -> dict[str, Filter]:
    """For each key, what finds its lines under all their codes and names."""
    found: dict[str, list[str]] = defaultdict(list)
    written = lines[["key"]].assign(item=col.first_filled(lines["sku"], lines[BARE_NAME]))
    for key, item in written.drop_duplicates().to_numpy().tolist():
        found[key].append(item)
    return {key: Filter("sku", Condition.ITEM, tuple(items)) for key, items in found.items()}
