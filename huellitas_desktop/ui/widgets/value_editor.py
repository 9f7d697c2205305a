"""A box for typing one value of a field's type."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.ui.widgets.day_box import DayBox
from huellitas_desktop.ui.widgets.pieces import Picker, row
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import MARKS, read_numbers
from huellitas_desktop.values.typed_dates import typed_day


class ValueEditor(QWidget):
    entered = Signal()
    """Enter was pressed."""
    edited = Signal()
    """The user finished changing the value."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._type = FieldType.TEXT
        self._text, self._date = QLineEdit(), DayBox(name)
        self._yes_no = Picker(name, self.edited.emit).offer(
            [(_("Yes"), "true"), (_("No"), "false")]
        )
        self._date.changed.connect(self.edited)
        self._text.returnPressed.connect(self.entered)
        self._text.editingFinished.connect(self.edited)
        self._text.setAccessibleName(name)
        self.setLayout(row(self._text, self._date, self._yes_no))

    def edit(self, field_type: FieldType, text: str = "") -> None:
        self._type = field_type
        special = {FieldType.DATE: self._date, FieldType.YES_NO: self._yes_no}
        shown = special.get(field_type, self._text)
        for control in (self._text, self._date, self._yes_no):
            control.setVisible(control is shown)
        self.setFocusProxy(shown)
        self.blockSignals(True)
        self._text.setText(text)
        self._yes_no.setCurrentIndex(int(text == "false"))
        if field_type is FieldType.DATE and (day := typed_day(text, self._date.day)):
            self._date.show_day(day)
        self.blockSignals(False)

    def prompt(self, text: str) -> None:
        self._text.setPlaceholderText(text)

    def text(self) -> str:
        """As a cell of a file would have it."""
        if self._type is FieldType.DATE:
            return self._date.day.isoformat()
        return str(self._yes_no.value) if self._type is FieldType.YES_NO else self._text.text()

    def stored_value(self) -> str | int | None:
        """None if nothing usable was typed. An unclear number follows the user's locale."""
        text = self.text().strip()
        if self._type is FieldType.YES_NO:
            return int(text == "true")
        if not self._type.is_number:
            return text or None
        readings = read_numbers(col.texts([text]), self._type)
        value = col.first_filled(*map(readings.values, (display.decimal_mark(), *MARKS)))
        return int(value.iloc[0]) if col.filled(value)[0] else None

    def advice(self) -> str:
        return _("Type a number.") if self._type.is_number else _("Type a value.")
