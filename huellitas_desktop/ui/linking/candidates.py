"""Our likeliest products for an item, with what differs marked, and a search for any other."""

from collections.abc import Sequence
from decimal import Decimal

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from huellitas_desktop.base.i18n import _, pgettext
from huellitas_desktop.services.data.catalogue import Listed, Search
from huellitas_desktop.shop.catalogue.sizes import differences
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import column
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType

_MOST_FOUND = 30
_FAR = Decimal("1.4")
"""How far a price may be from the usual ratio before it is marked."""


def what_differs(name: str, amount: int, ours: Listed, usual: Decimal | None) -> Cell:
    """`usual` is their price over ours, among the pairs that are sure."""
    titles = {
        "size": _("size"),
        "pack": _("pack"),
        "flavour": _("flavour"),
        "age": _("age"),
        "colour": _("colour"),
    }
    found = [titles.get(one, _("sort")) for one in differences(name, ours.full_name)]
    if usual and amount and ours.price and not 1 / _FAR < amount / (ours.price * usual) < _FAR:
        found.append(_("price"))
    return Cell(", ".join(dict.fromkeys(found)), Tone.WARNING) if found else Cell("")


class Candidates(QWidget):
    chosen = Signal(object)
    """A `Listed`."""

    def __init__(self) -> None:
        super().__init__()
        self.finder: Search | None = None
        self.usual: Decimal | None = None
        self.shown: Sequence[Listed] = ()
        self._about: tuple[str, int, Sequence[Listed]] = "", 0, ()
        self.search, self.grid = QLineEdit(), Grid(_("Our products"), whole_rows=True)
        self.search.setPlaceholderText(_("Search the catalogue"))
        self.search.setAccessibleName(_("Search the catalogue"))
        self.search.textEdited.connect(self._fill)
        self.search.installEventFilter(self)
        self.grid.doubleClicked.connect(self.take_current)
        self.setLayout(column(self.search, self.grid, grow=self.grid))

    def offer(self, name: str, amount: int, likeliest: Sequence[Listed]) -> None:
        self._about = name, amount, likeliest
        self.search.clear()
        self._fill()

    def take_current(self) -> None:
        self.take(self.grid.currentIndex().row())

    def take(self, position: int) -> None:
        if 0 <= position < len(self.shown):
            self.chosen.emit(self.shown[position])

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """In the search box, the arrows move among what it found, and Enter takes that."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.grid, event)
        if is_enter := event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.take_current()
        return is_enter

    def _fill(self) -> None:
        (name, amount, likeliest), text = self._about, self.search.text().strip()
        self.shown = self.finder.find(text, _MOST_FOUND) if text and self.finder else likeliest
        headings = [
            Heading(pgettext("on the keyboard", "Key")),
            Heading(_("Our product"), wide=True),
            Heading(_("Price"), numeric=True),
            Heading(_("Differs in")),
        ]
        rows = [
            [
                Cell("" if text else str(at), faint=True),
                Cell(one.full_name, note=str(one)),
                Cell(display.shown(one.price or "", FieldType.MONEY)),
                what_differs(name, amount, one, self.usual),
            ]
            for at, one in enumerate(self.shown, 1)
        ]
        self.grid.show_rows(headings, [Row("", cells) for cells in rows])
        self.grid.go_to(0)
