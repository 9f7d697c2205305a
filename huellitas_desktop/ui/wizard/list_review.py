"""What Review adds for a supplier's list: costs beside prices, and the markup that sets those."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QCheckBox, QWidget

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.services.imports.list_changes import ListChanges
from huellitas_desktop.shop.pricing.rules import given_markup
from huellitas_desktop.shop.suppliers.items import ITEMS
from huellitas_desktop.shop.suppliers.list_news import percent_of
from huellitas_desktop.shop.suppliers.offers import OFFERS
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.ui.shared.cells import show_table
from huellitas_desktop.ui.shared.rise_boxes import RiseBoxes
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import label, row
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType

_CARRIED = Field("carried", N_("We carry it"), FieldType.YES_NO)


class ListGrids:
    def __init__(self) -> None:
        self.prices, self.new, self.dropped = (
            Grid(title, whole_rows=True)
            for title in (_("Costs and prices"), _("New in this list"), _("Dropped from it"))
        )

    def show(self, found: ListChanges | None) -> list[int]:
        """Gives each grid's count."""
        if found is None:
            return [0, 0, 0]
        titles = (
            _("Old cost"),
            _("New cost"),
            _("Change"),
            _("Old price"),
            _("New price"),
            _("Margin"),
        )
        headings = [
            Heading(_("Product"), wide=True),
            *(Heading(one, numeric=True) for one in titles),
            Heading(""),
        ]
        self.prices.show_pages(
            headings,
            len(found.products),
            lambda rows: list(map(_line, found.products.iloc[rows].to_dict("records"))),
        )
        show_table(self.new, [ITEMS["code"], ITEMS["name"], OFFERS["cost"]], found.new)
        show_table(
            self.dropped,
            [ITEMS["code"], ITEMS["name"], _CARRIED],
            found.dropped.astype({"carried": "Int64"}),
        )
        return [len(found.products), len(found.new), len(found.dropped)]


def _line(one: dict[Any, Any]) -> Row:
    def money(name: str) -> str:
        return "" if pd.isna(one[name]) else display.shown(int(one[name]), FieldType.MONEY)

    def new(name: str) -> Cell:
        same = money(name) == money(f"old_{name}")
        return Cell(money(name), None if same else Tone.CHANGED, faint=same)

    margin, remark = None if pd.isna(one["margin"]) else one["margin"], Cell("")
    if one["own_supplier"]:
        remark = Cell(
            _("Only an offer: we buy it from {name}").format(name=one["own_supplier"]), Tone.QUIET
        )
    elif margin is not None and margin < 0:
        remark = Cell(_("Price below its cost"), Tone.BAD)
    elif one["is_unusual"]:
        remark = Cell(_("Far from the usual change"), Tone.WARNING)
    change = Cell("" if pd.isna(one["ratio"]) else percent_of(one["ratio"]))
    shown = Cell("" if margin is None else f"{display.number(Decimal(f'{margin * 100:.1f}'))}%")
    return Row(
        "",
        [
            Cell(one["name"]),
            Cell(money("old_cost")),
            new("cost"),
            change,
            Cell(money("old_price")),
            new("price"),
            shown,
            remark,
        ],
    )


class MarkupBar(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._boxes, self._advice = RiseBoxes(_("This supplier's markup (%)")), label(look="muted")
        self._boxes.edited.connect(self._typed)
        self._reprice = QCheckBox(_("Set shelf prices by the markups"))
        self._reprice.clicked.connect(lambda on: draft.revise(replace(draft.recipe, reprice=on)))
        self.setLayout(row(self._boxes, self._reprice, self._advice, spacing=12, grow=self._advice))

    def show_list(self, found: ListChanges | None) -> None:
        self.setVisible(found is not None)
        if found:
            recipe = self._draft.recipe
            self._boxes.show_rise(given_markup(recipe, found.markup) or found.markup)
            self._reprice.setChecked(recipe.reprice is not False)
            self._reprice.setVisible(found.has_markups or bool(recipe.markup))
            self._advice.setText(
                "" if self._reprice.isVisibleTo(self) else _("Type one to get new shelf prices.")
            )

    def _typed(self) -> None:
        try:
            rise = self._boxes.rise()
        except Refusal as refusal:
            self._advice.setText(str(refusal))
            return
        step = f"{Decimal(rise.step) / 100:.2f}" if rise and rise.step else ""
        self._draft.revise(
            replace(
                self._draft.recipe,
                markup=rise.percent if rise else None,
                step=step if rise else None,
            )
        )
