"""Which product a row is."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from huellitas_desktop.core import columns as col
from huellitas_desktop.core import problems
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.keys import SEPARATOR, stable_sku
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.rule import Context, Rule, Stage
from huellitas_desktop.core.text import fold

_REAL_BARCODE = r"^\d{6,}$"


class _Product(NamedTuple):
    sku: str
    barcode: str
    name: str
    variant: str
    brand: str


def _products(rows: pd.DataFrame) -> list[_Product]:
    """Rows as they are compared: folded, and without stand-in barcodes such as 0."""
    barcode = rows["barcode"]
    real = col.matches(barcode, _REAL_BARCODE) & col.matches(barcode, "[1-8]")
    texts = (
        col.map_distinct(rows[name], lambda text: " ".join(fold(text).split())).tolist()
        for name in ("name", "variant", "brand")
    )
    return list(map(_Product, rows["sku"].tolist(), col.emptied(barcode, ~real).tolist(), *texts))


class _Catalogue:
    def __init__(self, rows: pd.DataFrame) -> None:
        self.skus = set(rows["sku"].tolist())
        self.by_barcode: dict[str, list[_Product]] = defaultdict(list)
        self.by_name: dict[str, list[_Product]] = defaultdict(list)
        for product in _products(rows):
            self.by_barcode[product.barcode].append(product)
            self.by_name[product.name].append(product)

    def certain(self, row: _Product) -> list[_Product]:
        """Those with the row's barcode or, failing that, its very name, variant and brand."""
        found = self.by_barcode[row.barcode] if row.barcode else []
        if row.sku or len(found) == 1:
            return found
        same = [p for p in found or self.namesakes(row) if p[2:] == row[2:]]
        return [p for p in same if p.barcode == row.barcode] or same or found

    def namesakes(self, row: _Product) -> list[_Product]:
        """Those of the row's name that nothing in the row contradicts."""
        return [
            product
            for product in self.by_name[row.name]
            if row.variant in ("", product.variant)
            and (not row.brand or product.brand in ("", row.brand))
            and (not row.barcode or product.barcode in ("", row.barcode))
        ]


@dataclass(frozen=True)
class FindProduct(Rule):
    name = "find-product"
    stage = Stage.IDENTITY

    def sentence(self, kind: Kind) -> Message:
        return Message(N_("Find each product by its code, its barcode or its name"))

    def apply(self, batch: Batch, context: Context) -> Batch:
        coded = col.filled(batch["sku"])
        # Our own export's codes are the catalogue's, whatever barcodes its products share.
        by_barcode = col.filled(batch["barcode"]) & (not batch.own_export)
        open_rows = (~coded | by_barcode) & ~batch.aside
        if not open_rows.any():
            return batch
        catalogue = _Catalogue(context.catalogue())
        names = batch["name" if batch.provides("name") else "description"]
        rows = _products(batch.values.assign(name=names))
        skus, rivals = batch["sku"].tolist(), [""] * len(batch)
        claimed = set(skus) & catalogue.skus
        found, generated = batch.nowhere(), batch.nowhere()

        candidates = {
            at: catalogue.certain(rows[at])
            for at in np.flatnonzero(open_rows).tolist()
            if rows[at].sku not in catalogue.skus
        }
        taken = claimed | {p[0].sku for p in candidates.values() if len(p) == 1}
        for at, products in candidates.items():
            row = rows[at]
            if row.sku:  # another row has that code, so this one only shares its barcode
                products = [product for product in products if product.sku not in claimed]
            elif not products and row.name:
                products = [p for p in catalogue.namesakes(row) if p.sku not in taken]
            if len(products) == 1:
                skus[at], found[at] = products[0].sku, bool(row.sku)
            elif products and not row.sku:
                rivals[at] = ", ".join(product.sku for product in products[:5])
            elif not row.sku and row.name:
                skus[at], generated[at] = stable_sku(SEPARATOR.join(row[1:])), True

        index = batch.values.index
        batch = batch.change("sku", col.texts(skus, index))
        several = col.texts(rivals, index)
        batch = batch.flag(problems.SEVERAL_PRODUCTS, col.filled(several), skus=several)
        batch = batch.flag(problems.FOUND_BY_BARCODE, found, "sku", sku=batch["sku"])
        return batch.flag(problems.NEW_SKU, generated, "sku", sku=batch["sku"])
