"""Records the prices that have gone onto paper."""

from collections.abc import Mapping, Sequence
from typing import Any

from huellitas_desktop.base.i18n import _
from huellitas_desktop.shop.desk import Desk
from huellitas_desktop.shop.editing.edit import Edit, of_one_table
from huellitas_desktop.shop.labels.printed import PRINTED, Paper
from huellitas_desktop.store.data import rows


def mark_printed(paper: Paper, products: Sequence[Mapping[str, Any]], desk: Desk) -> Edit:
    """At the prices that were printed, whatever they have become since."""
    printed = rows.from_values(PRINTED, [{**one, "paper": paper.value} for one in products])
    title = _("Labels printed") if paper is Paper.LABELS else _("Price list printed")
    return of_one_table(title, desk, rows.putting(desk.database, PRINTED, printed))
