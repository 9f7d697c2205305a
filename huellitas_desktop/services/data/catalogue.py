"""The catalogue as people search it: to complete what they type, and to link what did not match."""

from typing import NamedTuple

from rapidfuzz import fuzz, process

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.values.text import words
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.connection import open_database


class Item(NamedTuple):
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


def items(workspace: Workspace, progress: Progress) -> list[Item]:
    with open_database(workspace.address, progress, create=False) as database:
        found = rows.everything(database, PRODUCTS, Item._fields)
    return sorted(map(Item._make, found.to_numpy().tolist()))


def suggestions(
    catalogue: list[Item], text: str, code: str = "", most: int = 8
) -> list[tuple[Item, int]]:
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
