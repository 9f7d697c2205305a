"""The stored products, indexed in the ways in which a row may name one."""

import re
from collections import defaultdict
from typing import NamedTuple

import pandas as pd

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables.keys import SEPARATOR
from huellitas_desktop.tables.keys import stable_sku
from huellitas_desktop.values.text import fold

FIELDS = ("sku", "barcode", "name", "variant", "brand")
_REAL_BARCODE = r"^\d{6,}$"


class Product(NamedTuple):
    sku: str
    barcode: str
    name: str
    variant: str
    brand: str

    @property
    def alias(self) -> str:
        """What a link to it is remembered under."""
        return self.sku or " / ".join(filter(None, self[2:])) or self.barcode

    def new_sku(self, supplier: str) -> str:
        return stable_sku(SEPARATOR.join((fold(supplier), self.sku) if self.sku else self[1:]))


def products(rows: pd.DataFrame) -> list[Product]:
    """Rows as they are compared: folded, and without stand-in barcodes such as 0."""
    barcode = rows["barcode"]
    real = col.matches(barcode, _REAL_BARCODE) & col.matches(barcode, "[1-8]")
    texts = (
        col.map_distinct(rows[name], lambda text: " ".join(fold(text).split())).tolist()
        for name in ("name", "variant", "brand")
    )
    return list(map(Product, rows["sku"].tolist(), col.emptied(barcode, ~real).tolist(), *texts))


class Catalogue:
    def __init__(self, rows: pd.DataFrame) -> None:
        self.by_sku: dict[str, Product] = {}
        self._by_barcode: dict[str, list[Product]] = defaultdict(list)
        self._by_name: dict[str, list[Product]] = defaultdict(list)
        for product in products(rows):
            self.by_sku[product.sku] = product
            self._by_barcode[product.barcode].append(product)
            self._by_name[product.name].append(product)

    def add_former_barcode(self, code: str, sku: str) -> None:
        if re.match(_REAL_BARCODE, code) and sku in self.by_sku and not self._by_barcode[code]:
            self._by_barcode[code].append(self.by_sku[sku])

    def certain(self, row: Product, *, by_name: bool) -> list[Product]:
        """Those with the row's barcode or, failing that, its very name, variant and brand."""
        found = self._by_barcode[row.barcode] if row.barcode else []
        if not by_name or len(found) == 1:
            return found
        same = [product for product in found or self.namesakes(row) if product[2:] == row[2:]]
        return [product for product in same if product.barcode == row.barcode] or same or found

    def namesakes(self, row: Product) -> list[Product]:
        """Those of the row's name that nothing in the row contradicts."""
        return [
            product
            for product in self._by_name[row.name]
            if row.variant in ("", product.variant)
            and (not row.brand or product.brand in ("", row.brand))
            and (not row.barcode or product.barcode in ("", row.barcode))
        ]
