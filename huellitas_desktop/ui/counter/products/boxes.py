"""The barcodes on a product's boxes."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.counter.entry import units_in_a_box
from huellitas_desktop.services.counter.shelves import Shelves
from huellitas_desktop.services.data.catalogue import Listed
from huellitas_desktop.shop.editing.codes import forget_box, link_code
from huellitas_desktop.ui.counter.columns import units
from huellitas_desktop.ui.counter.products.saving import ProductDialog
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets.pieces import button, column, form, label, row
from huellitas_desktop.ui.widgets.theme import Tone


class BoxesDialog(ProductDialog):
    def __init__(self, parent: QWidget, shop: Shop, product: Listed, shelves: Shelves) -> None:
        self._product, self._code, self._units = product, QLineEdit(), QLineEdit()
        self._code.returnPressed.connect(self._units.setFocus)
        known = [
            row(
                label(f"{code} · {_('box of {units}').format(units=units(count))}", wrap=False),
                None,
                button(
                    _("Remove"), partial(self.save, partial(forget_box, code, product.product_id))
                ),
            )
            for code, count in shelves.codes.boxes.get(product.product_id, {}).items()
        ]
        fields = form((_("Barcode"), self._code), (_("Units in the box"), self._units))
        content = column(label(product.full_name, "heading"), *known, fields, None)
        super().__init__(parent, shop, _("Barcodes of its boxes"), content, _("Add it"))
        self._code.setFocus()

    def submit(self) -> None:
        try:
            count = units_in_a_box(self._units.text())
        except Refusal as refusal:
            self.notice.say(Tone.WARNING, refusal)
            return
        self.save(
            partial(link_code, self._code.text().strip(), self._product.product_id, count, "")
        )
