"""The exports of web shops and tills, in which one product takes several rows."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.catalogue.problems import COMPONENT, IMAGE_ONLY, PARENT_ROW
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column

_INHERITED = ("name", "category", "brand", "description", "active", "image")
_OWN = ("sku", "price", "cost", "stock", "barcode")


@dataclass(frozen=True)
class StorefrontRows(Rule):
    name = "storefront-rows"
    stage = Stage.TEXT
    platform: str
    roles: dict[str, int]
    options: tuple[int, ...]

    template = N_("Join the rows of each {platform} product")

    def reads(self, table: Table) -> list[int]:
        return [*self.roles.values(), *self.options]

    def apply(self, batch: Batch, context: Context) -> Batch:
        layout = vocabulary("storefronts")[self.platform]
        options = [batch.table.text(column) for column in self.options] or [batch["variant"]]
        variant = col.joined_filled(options, " / ")
        for name, pattern, meaning in layout.get("rewrite", ()):
            variant = col.replaced(variant, pattern, meaning) if name == "variant" else variant
            for one in batch.columns if name == "*" else [name]:
                batch = batch.change(one, col.tidied(col.replaced(batch[one], pattern, meaning)))
        if "type" in self.roles:
            batch = self._by_parent(batch, variant)
        else:
            batch = self._by_handle(batch, variant)
        if layout.get("lists_categories"):
            batch = batch.change("category", col.map_distinct(batch["category"], _main_category))
        return batch

    def _role(self, batch: Batch, role: str) -> Column:
        if role in self.roles:
            return batch.table.text(self.roles[role])
        return col.repeated("", batch.values.index)

    def _by_handle(self, batch: Batch, variant: Column) -> Batch:
        handle = self._role(batch, "product")
        only_image = col.filled(handle) & ~col.filled(batch["name"]) & ~col.filled(variant)
        for name in _OWN:
            only_image &= ~col.filled(batch[name])
        batch = batch.flag(IMAGE_ONLY, only_image & col.filled(batch["image"]))
        batch = batch.flag(
            COMPONENT,
            ~col.filled(batch["name"])
            & ~col.filled(batch["sku"])
            & col.filled(self._role(batch, "component")),
        )
        for name in _INHERITED:
            values = batch[name]
            products = _look_up(handle, handle, values)
            # The picture on a variant's row is just the next of the product's gallery.
            own = self._role(batch, "variant_image") if name == "image" else values
            batch = batch.change(name, col.first_filled(own, products, values))
        return batch.change("variant", col.first_filled(batch["variant"], variant))

    def _by_parent(self, batch: Batch, variant: Column) -> Batch:
        types, parent = self._role(batch, "type"), self._role(batch, "parent")
        is_variant = col.matches(types, r"\bvariation\b")
        parent = col.emptied(parent, ~is_variant)
        ids = col.replaced(self._role(batch, "id"), "^(.+)$", r"id:\1")
        for name in _INHERITED:
            values = batch[name]
            parents = col.first_filled(
                *(_look_up(parent, keys, values) for keys in (batch["sku"], ids))
            )
            order = (parents, values) if name == "name" else (values, parents)
            batch = batch.change(name, col.first_filled(*order))
        named = parent[col.filled(parent)]
        batch = batch.flag(PARENT_ROW, col.mask(batch["sku"].isin(named) | ids.isin(named)))
        variant = col.emptied(col.replaced(variant, r"\\,", ","), ~is_variant)
        return batch.change("variant", col.first_filled(batch["variant"], variant))


def _main_category(text: str) -> str:
    """Of several categories the first is taken, as deep as it goes."""
    paths = [path.strip().replace("\\,", ",") for path in re.split(r"(?<!\\),", text)]
    return max((path for path in paths if f"{path} >".startswith(f"{paths[0]} >")), key=len)


def _look_up(wanted: Column, keys: Column, values: Column) -> Column:
    """For each wanted key, the first filled value on a row with that key."""
    usable = col.filled(keys) & col.filled(values)
    return col.aligned(values[usable].to_frame("value"), keys[usable], wanted)["value"]
