"""Chooses one product inside a dialog."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.counter.shelves import Found, Shelves
from huellitas_desktop.services.data.catalogue import Listed
from huellitas_desktop.ui.counter.scan_box import ScanBox
from huellitas_desktop.ui.widgets.pieces import column, label
from huellitas_desktop.values.text import shorten


class ProductChoice(QWidget):
    def __init__(self, dialog: QWidget, shelves: Shelves, chosen: Callable[[], object]) -> None:
        super().__init__()
        self.product: Listed | None = None
        self._chosen, self._shelves = chosen, shelves
        self.scan, self._name = ScanBox(dialog), label(_("None chosen yet"), "heading")
        self.scan.use(shelves)
        self.scan.found.connect(self._found)
        self.scan.missed.connect(self._missed)
        self.setLayout(column(self.scan, self._name))

    def show_product(self, product: Listed) -> None:
        self.product = product
        self._name.setText(str(product))

    def _found(self, found: Found) -> None:
        self.show_product(found.product)
        self._chosen()

    def _missed(self, text: str) -> None:
        self.product = None
        if self._shelves.suggestions(text):
            self._name.setText(_("None chosen yet"))
            self.scan.offer(text)
        else:
            self._name.setText(_("“{text}” is not in the catalogue.").format(text=shorten(text)))
