"""Categories worked out from the words in a name."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.importing.rules.text.keywords import first_match
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import tidy


@dataclass(frozen=True)
class KeywordCategory(Rule):
    name = "keyword-category"
    stage = Stage.STORED  # so that a guess never replaces a stored category unasked
    title = N_("Category from words in the name")
    template = N_("Take the category from words in the name ({categories})")
    kinds = ("products", "orders")
    categories: tuple[tuple[str, str], ...] = option(
        N_("Categories"),
        Input.TABLE,
        headings=((N_("Words, separated by commas"), Input.TEXT), (N_("Category"), Input.TEXT)),
    )
    overwrite: bool = option(N_("Also where there is a category"), Input.SWITCH)

    def apply(self, batch: Batch, context: Context) -> Batch:
        choices = [(keywords, tidy(category)) for keywords, category in self.categories]
        wanted = ~col.filled(batch.merged("category")) | self.overwrite
        found = first_match(col.emptied(batch.merged("name"), ~wanted), choices)
        return batch.change("category", col.first_filled(found, batch["category"]))
