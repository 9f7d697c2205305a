"""Counts one product, or records that some of it was lost or moved."""

from collections.abc import Sequence
from enum import Enum
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.shop.editing import stock
from huellitas_desktop.ui.data.edit_review import BeforeReview
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets.pieces import Picker, column, form, label
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.widgets.value_editor import ValueEditor
from huellitas_desktop.values.field_type import FieldType


class _What(Enum):
    COUNT = N_("I have just counted it")
    LOSS = N_("Some was lost, broken or used")
    TRANSFER = N_("Some went to another store")


class StockDialog(BeforeReview):
    def __init__(
        self, parent: QWidget, shop: Shop, key: str, name: str, stores: Sequence[str]
    ) -> None:
        self._shop, self._key = shop, key
        whats = [
            (_(one.value), one) for one in _What if one is not _What.TRANSFER or len(stores) > 1
        ]
        self.what = Picker(_("What happened"), self._suit).offer(whats)
        options = [(store or _("No store"), store) for store in stores]
        self.store, self.other = (
            Picker(_("Store")).offer(options),
            Picker(_("To the store")).offer(options, stores[-1]),
        )
        self.quantity, self._reason = ValueEditor(_("Quantity")), QLineEdit()
        self.quantity.edit(FieldType.QUANTITY)
        self._form = form(
            (_("What happened"), self.what),
            (_("Store"), self.store),
            (_("To the store"), self.other),
            (_("Quantity"), self.quantity),
            (_("Reason"), self._reason),
        )
        super().__init__(
            parent,
            _("Count or adjust stock"),
            column(label(name, "heading"), self._form),
            _("Review"),
        )
        self._form.setRowVisible(self.store, len(stores) > 1)
        self._suit()

    def _suit(self) -> None:
        self._form.setRowVisible(self.other, self.what.value is _What.TRANSFER)
        self._form.setRowVisible(self._reason, self.what.value is not _What.COUNT)

    def submit(self) -> None:
        what, store, quantity = self.what.value, self.store.value, self.quantity.stored_value()
        if not isinstance(quantity, int):
            self.notice.say(Tone.WARNING, self.quantity.advice())
        elif quantity < 0 or (quantity == 0 and what is not _What.COUNT):
            self.notice.say(Tone.WARNING, _("Type a quantity above zero."))
        elif what is _What.COUNT:
            self.review(self._shop, partial(stock.count, self._key, store, quantity))
        elif what is _What.TRANSFER and self.other.value == store:
            self.notice.say(Tone.WARNING, _("Choose two different stores."))
        else:
            quantities = {store: -quantity}
            if what is _What.TRANSFER:
                quantities[self.other.value] = quantity
            self.review(self._shop, partial(stock.move, self._key, quantities, self._reason.text()))
