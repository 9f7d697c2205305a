"""Says which bag a product that is sold loose comes out of."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.counter.entry import units_in_a_box
from huellitas_desktop.services.counter.shelves import Shelves
from huellitas_desktop.services.data.catalogue import Listed
from huellitas_desktop.shop.catalogue.sizes import content_of
from huellitas_desktop.shop.editing.stock import sell_loose
from huellitas_desktop.ui.counter.columns import as_typed
from huellitas_desktop.ui.counter.products.choice import ProductChoice
from huellitas_desktop.ui.data.edit_review import BeforeReview
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets.pieces import button, column, form, label, row
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values.field_type import UNIT


class LooseDialog(BeforeReview):
    def __init__(self, parent: QWidget, shop: Shop, product: Listed, shelves: Shelves) -> None:
        self._shop, self._product, self._units = shop, product, QLineEdit()
        about = _("“{name}” takes its stock from the bag that it comes out of. Which is the bag?")
        content = column(label(about.format(name=product.full_name)))
        super().__init__(parent, _("Sold loose"), content, _("Review"))
        self._bag = ProductChoice(self, shelves, self._chosen)
        content.addWidget(self._bag)
        content.addLayout(form((_("Kilos, litres or units in a bag"), self._units)))
        content.addStretch()
        if (
            portion := shelves.portions.get(product.product_id)
        ) and portion.whole_id in shelves.products:
            self._bag.show_product(shelves.products[portion.whole_id])
            self._units.setText(as_typed(portion.units))
            own = partial(self.review, shop, partial(sell_loose, product.product_id, None, 0))
            content.addLayout(row(button(_("Give it a stock of its own"), own), None))
        self.resize(720, 420)
        self._bag.scan.setFocus()

    def _chosen(self) -> None:
        if content := self._bag.product and content_of(self._bag.product.full_name):
            self._units.setText(as_typed(round(content[1] * UNIT / 1000)))
        self._units.setFocus()
        self._units.selectAll()

    def submit(self) -> None:
        if self._bag.product is None:
            self.notice.say(Tone.WARNING, _("Scan or search for the product first."))
            return
        try:
            units = units_in_a_box(self._units.text())
        except Refusal as refusal:
            self.notice.say(Tone.WARNING, refusal)
            return
        self.review(
            self._shop,
            partial(sell_loose, self._product.product_id, self._bag.product.product_id, units),
        )
