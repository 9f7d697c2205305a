"""What other programs leave in a product's text."""

import html
import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import PLACEHOLDER
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.product_files.problems import NO_BRAND
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import tidy

_ENTITY = r"&(#\d+|#x[0-9a-fA-F]+|[A-Za-z]+);"


@dataclass(frozen=True)
class ProductText(Rule):
    name = "product-text"
    stage = Stage.TEXT
    for_own_exports = False
    template = N_("Turn codes such as &amp; into their letters, and take “nan” for no brand")

    def apply(self, batch: Batch, context: Context) -> Batch:
        for name in ("name", "variant", "category", "subcategory", "brand"):
            text = batch[name]
            batch = batch.change(
                name, col.map_distinct(text, _unescaped, col.matches(text, _ENTITY))
            )
        nothing = col.matches(batch["brand"], "^(nan|NaN)$")
        batch = batch.without(PLACEHOLDER, nothing, "brand").flag(NO_BRAND, nothing, "brand")
        return batch.change("brand", col.emptied(batch["brand"], nothing))


def _unescaped(text: str) -> str:
    return tidy(re.sub(_ENTITY, lambda found: html.unescape(found[0]), text))
