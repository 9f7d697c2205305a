"""The way to each job and page, with the current database always in view."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from huellitas_desktop.base.address import LocalFile
from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.base.resources import RESOURCES
from huellitas_desktop.ui.shared.jobs import Job, Start
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.widgets import theme
from huellitas_desktop.ui.widgets.pieces import (
    button,
    column,
    label,
    picture,
    row,
    scrolling,
    tooltip,
)
from huellitas_desktop.values.text import shorten

_LIGHT = "#d5e6e4"
_GROUPS: dict[str, tuple[Place | Job, ...]] = {
    "": (Place.HOME, Place.IMPORT),
    N_("At the counter"): tuple(Job),
    N_("The shop"): (Place.DATA, Place.SUPPLIERS, Place.CHARTS, Place.HISTORY),
}
_LAST = Place.AUTOMATION, Place.SETTINGS


class Sidebar(QFrame):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop = shop
        self.setObjectName("places")
        self.setFixedWidth(190)
        self._buttons: dict[Place | Job, QPushButton] = {}
        self._keys = {place: f"Ctrl+{number}" for number, place in enumerate(Place, 1)}
        for place, keys in self._keys.items():
            QShortcut(QKeySequence(keys), self, partial(shop.go, place))
        entries: list[QWidget] = []
        for title, group in _GROUPS.items():
            if title:
                entries.append(label(_(title), "group"))
            entries += map(self._button, group)
        logo = picture(QIcon(str(RESOURCES / "icons" / "huellitas.svg")), 30)
        brand = row(logo, label("Huellitas", "title", wrap=False), None)
        brand.setContentsMargins(6, 0, 0, 4)
        self._where, self._name = label(look="muted"), label()
        names = column(self._where, self._name, spacing=0)
        database = row(picture(theme.icon("database", _LIGHT), 20), names, grow=names)
        database.setContentsMargins(8, 0, 0, 0)
        ways = scrolling(column(*entries, None, *map(self._button, _LAST), spacing=1))
        layout = column(brand, ways, database, spacing=6, grow=ways)
        layout.setContentsMargins(8, 12, 8, 10)
        self.setLayout(layout)
        shop.workspace_changed.connect(self._show_database)
        self._show_database()

    def _button(self, entry: Place | Job) -> QPushButton:
        if isinstance(entry, Job):
            go, keys = partial(self._shop.go, Place.COUNTER, Start(entry)), entry.keys.split()[0]
        else:
            go, keys = partial(self._shop.go, entry), self._keys[entry]
        title, icon = entry.value
        made = self._buttons[entry] = button(f" {_(title)}", go)
        made.setIcon(theme.icon(icon, _LIGHT))
        made.setIconSize(QSize(18, 18))
        made.setCheckable(True)
        made.setToolTip(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText))
        return made

    def mark(self, current: Place | Job) -> None:
        for entry, one in self._buttons.items():
            one.setChecked(entry is current)

    def _show_database(self) -> None:
        workspace = self._shop.workspace
        if isinstance(address := workspace.address, LocalFile):
            where, name = _("This computer"), address.path.name
        else:
            where, name = address.host, address.database
        self._where.setText(shorten(where, 18))
        self._name.setText(shorten(name, 18))
        self._name.setVisible(address != workspace.default_database)
        for one in (self._where, self._name):
            one.setToolTip(tooltip(str(address)))
