"""The catalogue as people search it: to complete what they type, and to link what did not match."""

import heapq
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import peewee as pw

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.workspace.settings import Workspace, settings_in
from huellitas_desktop.shop.catalogue.matcher import Item, Matcher
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.database import open_snapshot
from huellitas_desktop.shop.suppliers.offers import SUPPLIER_NAMES
from huellitas_desktop.store.data import rows
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import fold


class Listed(NamedTuple):
    sku: str
    barcode: str
    name: str
    variant: str
    brand: str
    supplier: str
    price: int = 0
    """In cents; or 0."""

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.sku, self.full_name, self.brand)))


def items(workspace: Workspace, progress: Progress) -> list[Listed]:
    with open_snapshot(workspace.address, progress) as database:
        return listed_in(database)


def listed_in(database: pw.Database) -> list[Listed]:
    stored = rows.everything(database, PRODUCTS, Listed._fields).fillna({"price": 0})
    return sorted(map(Listed._make, stored.to_numpy().tolist()))


class Finder:
    """For a form in which products are scanned or typed."""

    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        with open_snapshot(workspace.address, progress) as database:
            self._matcher, listed = Matcher(database), listed_in(database)
            self.suppliers = sorted(SUPPLIER_NAMES.names(database))
            self.today = settings_in(workspace, database).now.date()
        self._by_sku = {one.sku: one for one in listed}
        self.completions = {str(one): one for one in listed}

    def find(self, text: str, supplier: str) -> Listed | None:
        if text in self.completions:
            return self.completions[text]
        for item, whose in (
            (Item.of(text), supplier),
            (Item.of(text), ""),
            (Item.of("", "", text), ""),
        ):
            if product := self._matcher.find(item, whose).product:
                return self._by_sku[product.item.sku]
        return None


class Search:
    """By a code, or by the starts of words in any order, as in `royal mini 7,5`."""

    def __init__(self, catalogue: Sequence[Listed]) -> None:
        self._catalogue = catalogue
        texts = (f"{one.full_name} {one.brand} {one.sku} {one.barcode}" for one in catalogue)
        self._texts = col.texts(f" {' '.join(_pieces(text))}" for text in texts)

    def find(self, text: str, most: int) -> list[Listed]:
        fits = np.ones(len(self._texts), dtype=bool)
        for piece in _pieces(text):
            fits &= col.matches(self._texts, " " + re.escape(piece))
        found = (self._catalogue[at] for at in np.flatnonzero(fits).tolist())
        return heapq.nsmallest(
            most, found, key=lambda one: (one.sku != text.strip(), len(one.full_name))
        )


def _pieces(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?", fold(text).replace(",", "."))
