"""A delivery that is typed in. It is a document like any other, and is imported as one."""

import csv
import io
from collections.abc import Mapping, Sequence

from huellitas_desktop.base.i18n import _
from huellitas_desktop.formats.text_form import Quotes
from huellitas_desktop.importing.answers import NO_RECIPE, Repeats
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.imports.loading import Request
from huellitas_desktop.shop.purchasing.orders import ORDERS
from huellitas_desktop.sources.made import MadeSource
from huellitas_desktop.values.typed_numbers import unmistakable


def delivery(heading: Mapping[str, str], lines: Sequence[Mapping[str, str]]) -> Request:
    titles = {name: str(ORDERS[name].label) for name in (*heading, *lines[0])}
    rows = (
        [*heading.values(), *(unmistakable(line[name], ORDERS[name].type) for name in lines[0])]
        for line in lines
    )
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([titles.values(), *rows])
    title = _("Typed delivery {number}").format(
        number=heading["delivery_note"] or heading["order_id"]
    )
    recipe = Recipe(
        NO_RECIPE,
        kind=ORDERS.name,
        columns=titles,
        repeats=Repeats.ALL,
        header_row=1,
        quotes=Quotes.MULTILINE,
        keep_all_lines=True,
    )
    return MadeSource(title.strip(), text.getvalue().encode()), recipe
