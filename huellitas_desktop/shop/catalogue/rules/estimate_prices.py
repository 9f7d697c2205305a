"""Marked estimates for products that have no price."""

from dataclasses import dataclass
from fractions import Fraction

import pandas as pd

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.importing.rules.text.keywords import first_match
from huellitas_desktop.shop.catalogue.problems import ESTIMATED, NO_ESTIMATE
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.values.currency import currency_codes
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import written
from huellitas_desktop.values.text import fold, words

METHODS = {
    "median": N_("the median of their category"),
    "bands": N_("the middle of a keyword band"),
}
_BAND = (
    (N_("Words (none: all others)"), Input.TEXT),
    (N_("From"), Input.NUMBER),
    (N_("To"), Input.NUMBER),
)
_FIRST_BANDS = tuple(map(tuple, vocabulary("values")["price_bands"]))
_BY_BANDS = ("method", "bands")
_BASIS = ["sku", "category", "price", "currency", "price_estimated"]


@dataclass(frozen=True)
class EstimatePrices(Rule):
    name = "estimate-prices"
    stage = Stage.STORED
    title = N_("Estimate missing prices")
    template = N_("Estimate missing prices as {method}")
    kinds = ("products",)
    method: str = option(N_("As"), Input.CHOICE, choices=METHODS)
    bands: tuple[tuple[str, str, str], ...] = option(
        N_("Bands"), Input.TABLE, _FIRST_BANDS, headings=_BAND, only_with=_BY_BANDS
    )
    currency: str = option(N_("The bands' currency"), Input.TEXT, "ARS", only_with=_BY_BANDS)

    def complaint(self, kind: Schema) -> Message | None:
        if complaint := super().complaint(kind):
            return complaint
        in_order = all(0 < Fraction(low) <= Fraction(high) for _words, low, high in self.bands)
        if not in_order or self.currency not in currency_codes():
            return Message(N_("Each band needs a lower and a higher price, and a currency's code."))
        return None

    def apply(self, batch: Batch, context: Context) -> Batch:
        real = col.filled(batch.merged("price")) & ~col.mask(batch.merged("price_estimated") == 1)
        wanted = batch.sound & ~real & ~batch.is_edited("price")
        found = (
            self._medians(batch, real, context) if self.method == "median" else self._middles(batch)
        )
        estimated = wanted & col.filled(found["price"])
        batch = batch.flag(
            NO_ESTIMATE, wanted & ~estimated & ~col.filled(batch.merged("price")), "price"
        )
        batch = batch.change("price", batch["price"].mask(estimated, found["price"]))
        batch = batch.with_values("currency", batch["currency"].mask(estimated, found["currency"]))
        batch = batch.change("price_estimated", batch["price_estimated"].mask(estimated, 1))
        return batch.flag(
            ESTIMATED, estimated, "price", price=written(found["price"], FieldType.MONEY)
        )

    def _medians(self, batch: Batch, real: Mask, context: Context) -> pd.DataFrame:
        """Over the catalogue as it will be after the load, so that a repeat finds the same."""
        stored = rows.everything(context.database, PRODUCTS, _BASIS)
        others = ~col.mask(stored["sku"].isin(batch["sku"][batch.sound]))
        stored = stored[
            others & col.filled(stored["price"]) & col.mask(stored["price_estimated"] == 0)
        ]
        incoming = pd.DataFrame({name: batch.merged(name) for name in _BASIS})[real & batch.sound]
        basis = pd.concat([stored, incoming], ignore_index=True)
        groups = basis.groupby(col.map_distinct(basis["category"], fold))
        # The middle of two prices may end in half a cent, which goes up.
        medians = (groups["price"].median() + 0.5) // 1
        table = pd.DataFrame(
            {"price": medians.astype("Int64"), "currency": groups["currency"].first()}
        )
        table = table[col.mask(groups["currency"].nunique() == 1)]
        return col.aligned(
            table, col.texts(table.index), col.map_distinct(batch.merged("category"), fold)
        )

    def _middles(self, batch: Batch) -> pd.DataFrame:
        middles = [
            (keywords, str(int((Fraction(low) + Fraction(high)) * 50 + Fraction(1, 2))))
            for keywords, low, high in self.bands
        ]
        others = next((cents for keywords, cents in middles if not words(keywords)), "")
        by_word = (
            first_match(batch.merged(name), middles) for name in ("name", "subcategory", "category")
        )
        cents = col.first_filled(*by_word, col.repeated(others, batch.values.index))
        price = cents.where(col.filled(cents)).astype("Int64")
        return pd.DataFrame({"price": price, "currency": col.repeated(self.currency, cents.index)})
