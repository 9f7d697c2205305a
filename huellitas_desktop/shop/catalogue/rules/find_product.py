"""Which product a row is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from rapidfuzz import fuzz

from huellitas_desktop.values import columns as col
from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.keys import ALIAS
from huellitas_desktop.tables.keys import ALIAS_NAME
from huellitas_desktop.tables.keys import HAS_CATALOGUE
from huellitas_desktop.tables.keys import LINKED
from huellitas_desktop.tables.keys import TO_LINK
from huellitas_desktop.values.names import related
from huellitas_desktop.tables.problem import Cause
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.importing.rule import Stage
from huellitas_desktop.shop.catalogue.matcher import FIELDS
from huellitas_desktop.shop.catalogue.matcher import Catalogue
from huellitas_desktop.shop.catalogue.matcher import Product
from huellitas_desktop.shop.catalogue.matcher import products

_CAUSES = (
    problem.UNKNOWN_LINK,
    problem.CODE_REUSED,
    problem.MERGED,
    problem.SEVERAL_PRODUCTS,
    problem.FOUND_BY_BARCODE,
    problem.NEW_SKU,
    problem.NOT_CARRIED,
)


@dataclass
class _Found:
    sku: str
    cause: Cause | None = None
    detail: str = ""
    linked: bool = False
    """Found under another code or name than its own."""
    former: bool = False
    """That code or name was once a product of ours."""


class _Finder:
    def __init__(self, context: Context) -> None:
        self.recipe, self.supplier = context.recipe, context.recipe.supplier or ""
        self.catalogue = Catalogue(context.lookups.catalogue(FIELDS))
        self.aliases = context.lookups.links("")
        self.links = context.lookups.links(self.supplier) if self.supplier else self.aliases
        for code, (sku, _name) in self.aliases.items():
            self.catalogue.add_former_barcode(code, sku)

    def _alive(self, sku: str) -> str | None:
        """The product that a sku now is, after any merges."""
        if sku not in self.catalogue.by_sku and sku in self.aliases:
            sku = self.aliases[sku][0]
        return sku if sku in self.catalogue.by_sku else None

    def by_code(self, row: Product) -> _Found | None:
        stored = self.catalogue.by_sku.get(row.sku)
        if stored and not self.supplier:
            return _Found(row.sku)
        if chosen := self.recipe.links.get(row.alias):
            sku = self._alive(chosen)
            return _Found(sku, linked=True) if sku else _Found("", problem.UNKNOWN_LINK, chosen)
        sku, name = self.links.get(row.alias, ("", ""))
        if sku := self._alive(sku):
            known = (name, self.catalogue.by_sku[sku].name)
            if not (name and row.name) or any(related(one, row.name) for one in known):
                return _Found(sku, linked=True, former=not self.supplier)
            if self.supplier and self.recipe.allow_renames:
                return _Found(sku, linked=True)
            if self.supplier:
                return _Found("", problem.CODE_REUSED, name)
            # A code that we gave up is free for another product.
        # Their code is our sku only where the names say so too.
        if stored and fuzz.token_set_ratio(stored.name, row.name) >= 90:
            return _Found(row.sku, linked=True)
        return None

    def find_all(self, rows: dict[int, Product], by_barcode: bool) -> dict[int, _Found]:
        found = {at: one for at, row in rows.items() if (one := self.by_code(row))}
        claimed = {one.sku for one in found.values()}
        if self.supplier:  # a product that has one of their codes is not another's by its name
            claimed |= {sku for sku, _name in self.links.values()}
        candidates = {
            at: self.catalogue.certain(row, by_name=not row.sku or bool(self.supplier))
            if by_barcode
            else []
            for at, row in rows.items()
            if at not in found
        }
        taken = claimed | {some[0].sku for some in candidates.values() if len(some) == 1}
        for at, some in candidates.items():
            found[at] = self._choose(rows[at], some, claimed, taken)
        present = {one.sku for one in found.values() if not one.former}
        for at, one in found.items():
            if one.former and one.sku in present:
                found[at] = _Found(one.sku, problem.MERGED, one.sku)
        return found

    def _choose(
        self, row: Product, some: list[Product], claimed: set[str], taken: set[str]
    ) -> _Found:
        has_our_code = bool(row.sku) and not self.supplier
        if row.sku:
            some = [
                p
                for p in some
                if p.sku not in claimed or (self.supplier and p.barcode == row.barcode != "")
            ]
        if not some and row.name and not has_our_code:
            some = [
                product for product in self.catalogue.namesakes(row) if product.sku not in taken
            ]
        if len(some) == 1:
            cause = problem.FOUND_BY_BARCODE if has_our_code else None
            return _Found(some[0].sku, cause, some[0].sku, linked=bool(self.supplier))
        if has_our_code:
            return _Found(row.sku)
        if some:
            return _Found("", problem.SEVERAL_PRODUCTS, ", ".join(p.sku for p in some[:5]))
        if self.supplier and not self.recipe.add_new and row.alias not in self.recipe.picked:
            return _Found("", problem.NOT_CARRIED)
        if not row.name:
            return _Found("")
        sku = row.new_sku(self.supplier)
        if known := self._alive(sku):  # it was here before, and has since been renamed or merged
            return _Found(known, linked=True, former=not self.supplier)
        return _Found(sku, problem.NEW_SKU, sku)


@dataclass(frozen=True)
class FindProduct(Rule):
    name = "find-product"
    stage = Stage.IDENTITY
    template = N_("Find each product by its code, a remembered code, its barcode or its name")

    def apply(self, batch: Batch, context: Context) -> Batch:
        names = (
            batch["name"]
            if batch.provides("name")
            else col.first_filled(batch["name"], batch["description"])
        )
        rows, index, recipe = (
            products(batch.values.assign(name=names)),
            batch.values.index,
            context.recipe,
        )
        found = [_Found(row.sku) for row in rows]
        if not recipe.amendment:
            live = {at: rows[at] for at in np.flatnonzero(~batch.aside).tolist()}
            # Our own export's codes are the catalogue's, whatever barcodes its products share.
            by_barcode = (
                not batch.own_export or bool(recipe.supplier) or not col.filled(batch["sku"]).all()
            )
            finder = _Finder(context)
            for at, one in finder.find_all(live, by_barcode).items():
                found[at] = one
            batch = batch.with_values(
                HAS_CATALOGUE, pd.Series(bool(finder.catalogue.by_sku), index)
            )

        aliases = col.texts((row.alias for row in rows), index)
        to_link = col.mask(aliases.isin(list(recipe.links))) | bool(recipe.supplier)
        linked = pd.Series([one.linked for one in found], index)
        marks = {
            ALIAS: aliases,
            ALIAS_NAME: names,
            LINKED: linked,
            TO_LINK: pd.Series(to_link, index),
        }
        for name, values in marks.items():
            batch = batch.with_values(name, values)
        batch = _pool_stock(batch, found)
        details = col.texts((one.detail for one in found), index)
        for cause in _CAUSES:
            where = np.array([one.cause is cause for one in found], dtype=bool)
            field = "sku" if cause in (problem.NEW_SKU, problem.FOUND_BY_BARCODE) else None
            batch = batch.flag(cause, where, field, sku=details, stored=details, name=names)
        return batch.with_change("sku", col.texts((one.sku for one in found), index))


def _pool_stock(batch: Batch, found: list[_Found]) -> Batch:
    """Lines of products that have been merged count together, as they did in the merge."""
    merged = np.array([one.cause is problem.MERGED for one in found], dtype=bool)
    if not merged.any():
        return batch
    skus, stock = col.texts((one.sku for one in found), batch.values.index), batch["stock"]
    theirs = col.emptied(stock, ~merged).groupby(skus).transform("sum").fillna(0)
    return batch.change("stock", stock.where(merged, stock + theirs))
