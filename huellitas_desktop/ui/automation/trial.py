"""Invented customers, and the demo shop."""

from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.imports import generating
from huellitas_desktop.shop.customers.customers import CUSTOMERS
from huellitas_desktop.ui.shared.demo import open_demo
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.widgets.pieces import (
    Notice,
    button,
    card,
    column,
    form,
    halves,
    label,
    row,
)
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.wizard.review_dialog import ReviewDialog


class TrialTab(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop, self._outcome = shop, Notice()
        self._count, self._seed = QSpinBox(), QSpinBox()
        self._count.setRange(1, generating.MOST_CUSTOMERS)
        self._count.setValue(100)
        self._seed.setRange(0, 999_999)
        self._seed.setSpecialValueText(_("Different each time"))
        customers = column(
            label(_("Invented customers"), "heading"),
            label(_("They are marked as generated, and are published only if you ask."), "muted"),
            form((_("How many"), self._count), (_("Seed"), self._seed)),
            None,
            row(button(_("Generate…"), self._generate, "account-multiple-plus-outline"), None),
        )
        about = _(
            "A catalogue, its deliveries and a year of sales, in a database of its own. "
            "Nothing that you do there touches your shop."
        )
        demo = column(
            label(_("Demo shop"), "heading"),
            label(about, "muted"),
            None,
            row(
                button(_("Open the demo shop"), partial(open_demo, self, shop), "store-outline"),
                None,
            ),
        )
        self.setLayout(column(halves(card(customers), card(demo)), self._outcome, None, spacing=12))

    def _generate(self) -> None:
        prepare = partial(
            generating.invented_customers, self._count.value(), self._seed.value() or None
        )
        dialog = ReviewDialog(self, self._shop, _("Invented customers"), prepare)
        see = _("See the data"), partial(self._shop.go, Place.DATA, CUSTOMERS)
        dialog.accepted.connect(
            lambda: self._outcome.say(Tone.GOOD, _("The customers are added."), see)
        )
        dialog.open()
