"""The way between pages, with the current database always in view."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton

from huellitas_desktop.base.address import LocalFile
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.resources import RESOURCES
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.widgets import theme
from huellitas_desktop.ui.widgets.pieces import button, column, label, picture, row, tooltip
from huellitas_desktop.values.text import shorten

_LIGHT = "#d5e6e4"


class Sidebar(QFrame):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop = shop
        self.setObjectName("places")
        self.setFixedWidth(184)
        self._buttons: dict[Place, QPushButton] = {}
        for number, place in enumerate(Place, 1):
            title, icon = place.value
            made = self._buttons[place] = button(f" {_(title)}", partial(shop.go, place))
            made.setIcon(theme.icon(icon, _LIGHT))
            made.setIconSize(QSize(20, 20))
            made.setCheckable(True)
            made.setShortcut(QKeySequence(f"Ctrl+{number}"))
            made.setToolTip(made.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        logo = picture(QIcon(str(RESOURCES / "icons" / "huellitas.svg")), 30)
        brand = row(logo, label("Huellitas", "title", wrap=False), None)
        brand.setContentsMargins(6, 4, 0, 14)
        self._where, self._name = label(look="muted"), label()
        names = column(self._where, self._name, spacing=0)
        database = row(picture(theme.icon("database", _LIGHT), 20), names, grow=names)
        database.setContentsMargins(6, 0, 0, 4)
        layout = column(brand, *self._buttons.values(), None, database, spacing=3)
        layout.setContentsMargins(10, 12, 10, 10)
        self.setLayout(layout)
        shop.workspace_changed.connect(self._show_database)
        self._show_database()

    def mark(self, current: Place) -> None:
        for place, one in self._buttons.items():
            one.setChecked(place is current)

    def _show_database(self) -> None:
        address = self._shop.workspace.address
        if isinstance(address, LocalFile):
            where, name = _("This computer"), address.path.name
        else:
            where, name = address.host, address.database
        self._where.setText(shorten(where, 18))
        self._name.setText(shorten(name, 18))
        for one in (self._where, self._name):
            one.setToolTip(tooltip(str(address)))
