"""A first and a last day, or none."""

import datetime
from collections.abc import Callable

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QCheckBox, QDateEdit, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.ui.widgets.pieces import label, row


class DayRange(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._used, today = QCheckBox(_("From")), QDate.currentDate()
        self._days = QDateEdit(today.addMonths(-1)), QDateEdit(today)
        for box, name in zip(self._days, (_("First day"), _("Last day")), strict=True):
            box.setAccessibleName(name)
            box.setCalendarPopup(True)
            box.setDisplayFormat("d MMM yyyy")
            box.setKeyboardTracking(False)
            box.setEnabled(False)
            box.dateChanged.connect(lambda: changed())
            self._used.toggled.connect(box.setEnabled)
        self._used.toggled.connect(lambda: changed())
        self.setLayout(row(self._used, self._days[0], label(_("to"), wrap=False), self._days[1]))

    @property
    def value(self) -> tuple[datetime.date | None, datetime.date | None]:
        first, last = (
            datetime.date(d.year(), d.month(), d.day()) for d in map(QDateEdit.date, self._days)
        )
        return (first, last) if self._used.isChecked() else (None, None)

    def reset(self) -> None:
        self._used.setChecked(False)
