"""A part's raw specs beside its typed ones."""

from functools import partial

import pandas as pd
from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data import browsing
from huellitas_desktop.shop.parts.parts import PARTS
from huellitas_desktop.shop.parts.read_specs import COUNT, RAW
from huellitas_desktop.shop.parts.specs import raw
from huellitas_desktop.shop.parts.specs.part import flattened
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import row
from huellitas_desktop.values import display
from huellitas_desktop.values.columns import Column


class PartDetails(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop = shop
        self._raw, self._typed = (
            Grid(_("Raw specs"), whole_rows=True),
            Grid(_("Typed specs"), whole_rows=True),
        )
        self.setLayout(row(self._raw, self._typed))
        self.hide()

    def show_part(self, key: Column) -> None:
        work = partial(browsing.page, self._shop.workspace, PARTS, key)
        self._shop.tasks.start(
            "part", _("Fetching rows"), work, self._show, lambda _error: self.hide()
        )

    def _show(self, part: pd.DataFrame) -> None:
        specs = flattened(raw.parse(part[RAW].iloc[0]) or {})
        listed = [Row("", [Cell(spec.label), Cell(spec.text)]) for spec in specs]
        self._raw.show_rows([Heading(_("As the source has it")), Heading(_("Value"))], listed)
        typed = (
            (f, display.shown(part[f.name].iloc[0], f.type))
            for f in PARTS.fields
            if f.is_spec and f.name != COUNT
        )
        rows = [Row("", [Cell(str(field.label)), Cell(text)]) for field, text in typed if text]
        self._typed.show_rows([Heading(_("As it is stored")), Heading(_("Value"))], rows)
