"""What each supplier asks for one product."""

from functools import partial

from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data.suppliers import ProductOffers, offers_for
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.editing import corrections
from huellitas_desktop.shop.suppliers.offers import OFFERS
from huellitas_desktop.tables.keys import called, loose_name
from huellitas_desktop.ui.data.edit_review import EditReview
from huellitas_desktop.ui.shared.cells import cells_of, heading_of
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.work_dialog import WorkDialog
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import column, label
from huellitas_desktop.ui.widgets.theme import Tone

_FIELDS = [OFFERS[name] for name in ("supplier", "code", "cost", "cost_currency", "dated")]


class OffersDialog(WorkDialog):
    def __init__(self, parent: QWidget, shop: Shop, key: str) -> None:
        self._key, self._about, self._grid = key, label(), Grid(_("Offers"), whole_rows=True)
        self._suppliers: list[str] = []
        content = column(self._about, self._grid, grow=self._grid)
        super().__init__(parent, shop, _("Suppliers' offers"), content, _("Buy from this one"))
        self.resize(860, 380)
        self.work(_("Fetching rows"), partial(offers_for, shop.workspace, key), self._show)

    def _show(self, found: ProductOffers) -> None:
        offers, own = found.offers, loose_name(found.product["supplier"].iloc[0])
        self._suppliers, name = offers["supplier"].tolist(), called(PRODUCTS, found.product).iloc[0]
        remarks = [name, _("Its price is pinned.") if found.is_pinned else ""]
        remarks.append(_("No supplier has offered it yet.") if offers.empty else "")
        self._about.setText(" · ".join(filter(None, remarks)))
        least = offers["cost"] == offers.groupby("cost_currency")["cost"].transform("min")
        rows = [
            Row(
                "",
                [
                    *cells,
                    Cell(_("Cheapest"), Tone.GOOD) if is_least else Cell(""),
                    Cell(_("Our supplier") if key == own else ""),
                ],
            )
            for cells, is_least, key in zip(
                cells_of(offers, _FIELDS), least, offers["supplier_key"], strict=True
            )
        ]
        self._grid.show_rows([*map(heading_of, _FIELDS), Heading(""), Heading(" ")], rows)
        self._grid.go_to(0)
        self.action.setEnabled(not offers.empty)

    def submit(self) -> None:
        typed = {"supplier": self._suppliers[self._grid.currentIndex().row()]}
        review = EditReview(
            self,
            self.shop,
            _("Buy from this one"),
            partial(corrections.correct, PRODUCTS, self._key, typed),
        )
        review.accepted.connect(self.accept)
        review.open()
