"""Categories given as a path."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import words

_STEP = r"\||›|»|>( |\pL)"  # but not the ">" of "Perros >10 kg"


@dataclass(frozen=True)
class CategoryPath(Rule):
    name = "category-path"
    stage = Stage.TEXT
    title = N_("Split category paths")
    kinds = ("products",)
    template = N_("Split category paths into category and subcategory")

    def apply(self, batch: Batch, context: Context) -> Batch:
        paths = batch["category"]
        is_path = col.matches(paths, _STEP)
        category = col.map_distinct(paths, lambda path: _levels(path)[0], is_path)
        below = col.map_distinct(col.emptied(paths, ~is_path), lambda p: _levels(p)[1], is_path)
        batch = batch.change("category", category)
        return batch.change("subcategory", col.first_filled(batch["subcategory"], below))


def _levels(path: str) -> list[str]:
    levels = [level.strip() for level in re.split(r"[|›»]|>(?!\d)", path) if level.strip()]
    roots = vocabulary("values")["category_roots"]
    # Breadcrumbs, written with bars, start at the marketplace's department.
    is_breadcrumb = "|" in path and len(levels) > 2
    if is_breadcrumb or (len(levels) > 1 and " ".join(words(levels[0])) in roots):
        del levels[0]
    return [*levels, "", ""]
