"""The controls that head a job."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.counter.shelves import Shelves
from huellitas_desktop.tables.keys import loose_name
from huellitas_desktop.ui.widgets.pieces import Picker, column, label, panel
from huellitas_desktop.values.text import tidy


class NameBox(QComboBox):
    """A name that is known, or a new one."""

    def __init__(self, name: str, chosen: Callable[[str], object] = lambda _name: None) -> None:
        super().__init__()
        self._names: Sequence[str] = ()
        self.setAccessibleName(name)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(10)
        if completer := self.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.activated.connect(lambda: chosen(self.name))
        if box := self.lineEdit():
            box.editingFinished.connect(lambda: chosen(self.name))

    @property
    def name(self) -> str:
        typed = tidy(self.currentText())
        return next((one for one in self._names if loose_name(one) == loose_name(typed)), typed)

    def offer(self, names: Sequence[str], current: str) -> "NameBox":
        has_focus = self.window().focusWidget() is self
        is_being_typed = has_focus and (box := self.lineEdit()) and box.isModified()
        text = self.currentText() if is_being_typed else current
        if names != self._names:
            self._names = names
            self.clear()
            self.addItems(list(names))
        if text != self.currentText():
            self.setCurrentIndex(self.findText(text))
            self.setEditText(text)
        return self

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def titled(control: QWidget, title: str = "") -> QWidget:
    """Under its name."""
    control.setAccessibleName(title or control.accessibleName())
    return panel(
        column(label(control.accessibleName(), "muted", wrap=False), control, None, spacing=2)
    )


def offer_stores(picker: Picker, shelves: Shelves, current: str) -> str:
    """For a picker that is `titled`, and hidden where there is one stock. Returns its store."""
    stores = list(shelves.stores.values())
    chosen = shelves.stores.get(shelves.place_of(current), "")
    picker.offer([(one or _("No store"), one) for one in stores], chosen)
    if frame := picker.parentWidget():
        frame.setVisible(len(stores) > 1)
    return str(picker.value)
