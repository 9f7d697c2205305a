"""The first start: the shop's name and currency, or the way to a shop that exists already."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data import shop_settings
from huellitas_desktop.ui.shared import backup_dialogs
from huellitas_desktop.ui.shared.currencies import offer_currencies
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.pieces import (
    Notice,
    Picker,
    button,
    card,
    column,
    form,
    label,
    row,
)
from huellitas_desktop.ui.widgets.theme import Tone


class Welcome(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop, self._told = shop, Notice()
        self.name, self._currency = QLineEdit(), Picker(_("Currency"))
        self._offered = ""
        self._in_force: str | None = None
        self.name.returnPressed.connect(self._start)
        shop.go_to.connect(self._leave)
        shop.data_changed.connect(self._stop_asking)
        about = _("A price with no currency, or with a bare $, is taken to be in this one.")
        new = column(
            label(_("Tell us about your shop"), "heading"),
            form((_("The shop's name"), self.name), (_("Currency"), self._currency)),
            label(about, "muted"),
            self._told,
            row(None, button(_("Start"), self._start, look="primary")),
        )
        existing = column(
            label(_("Do you use Huellitas already?"), "heading"),
            label(_("Bring your shop to this computer."), "muted"),
            None,
            button(
                _("Restore a backup…"),
                partial(backup_dialogs.restore, self, shop),
                "backup-restore",
            ),
            button(_("Connect to the shop's server…"), self._connect, "server-network"),
        )
        both = row(card(new), card(existing), spacing=12)
        both.setStretch(0, 2)
        both.setStretch(1, 1)
        self.setLayout(both)

    def ask(self, currency: str, likely: str) -> None:
        """With the currency in force, and the one to propose."""
        self._in_force = currency
        if likely != self._offered:  # never over a choice
            self._offered = likely
            offer_currencies(self._currency, likely)

    def _stop_asking(self) -> None:
        self._in_force = None

    def _leave(self, place: Place) -> None:
        """What is on the screen holds, though the user goes on without pressing Start."""
        if place is not Place.HOME and self._in_force is not None:
            if self.name.text().strip() or self._currency.value != self._in_force:
                self._save()
            self._stop_asking()

    def _start(self) -> None:
        if self.name.text().strip():
            self._save()
        else:
            self._told.say(Tone.WARNING, _("Type the shop's name. It goes on labels and reports."))
            self.name.setFocus()

    def _save(self) -> None:
        self._told.hide()
        shop, typed = self._shop, {"name": self.name.text(), "currency": self._currency.value}
        shop.tasks.start(
            "welcome",
            _("Saving"),
            partial(shop_settings.change, shop.workspace, typed),
            lambda _run: shop.use(shop.workspace),
            lambda error: dialogs.tell(self.window(), in_words(error)),
        )

    def _connect(self) -> None:
        from huellitas_desktop.ui.shared.move_dialog import MoveDialog

        MoveDialog(self, self._shop, title=_("Connect to the shop's server")).open()
