"""The catalogue as people search it: to complete what they type, and to link what did not match."""

from typing import NamedTuple

import peewee as pw
from rapidfuzz import fuzz, process

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.workspace.settings import Workspace, settings_in
from huellitas_desktop.shop.catalogue.matcher import Item, Matcher
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.database import open_snapshot
from huellitas_desktop.shop.suppliers.offers import SUPPLIER_NAMES
from huellitas_desktop.store.data import rows
from huellitas_desktop.values.text import words


class Listed(NamedTuple):
    sku: str
    barcode: str
    name: str
    variant: str
    brand: str
    supplier: str

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name

    def __str__(self) -> str:
        return " · ".join(filter(None, (self.sku, self.full_name, self.brand)))


def items(workspace: Workspace, progress: Progress) -> list[Listed]:
    with open_snapshot(workspace.address, progress) as database:
        return _listed(database)


def _listed(database: pw.Database) -> list[Listed]:
    return sorted(
        map(Listed._make, rows.everything(database, PRODUCTS, Listed._fields).to_numpy().tolist())
    )


class Finder:
    """For a form in which products are scanned or typed."""

    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        with open_snapshot(workspace.address, progress) as database:
            self._matcher, listed = Matcher(database), _listed(database)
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


def suggestions(
    catalogue: list[Listed], text: str, code: str = "", most: int = 8
) -> list[tuple[Listed, int]]:
    """The likeliest first, each with a likeness from 0 to 100."""
    wanted = " ".join(words(text))
    names = [" ".join(words(f"{item.name} {item.variant} {item.brand}")) for item in catalogue]
    close = process.extract(wanted, names, scorer=fuzz.WRatio, limit=most * 10, score_cutoff=45)
    scores = {
        at: round((fuzz.token_set_ratio(wanted, name) + fuzz.token_sort_ratio(wanted, name)) / 2)
        for name, _score, at in close
    }
    for at, item in enumerate(catalogue):
        if text.strip() in (item.sku, item.barcode or None):
            scores[at] = 100
        elif code == item.sku:  # the same code counts for something, but proves nothing
            scores[at] = min(99, scores.get(at, 30) + 15)
    ranked = sorted(scores.items(), key=lambda pair: -pair[1])
    return [(catalogue[at], score) for at, score in ranked[:most] if score >= 35]
