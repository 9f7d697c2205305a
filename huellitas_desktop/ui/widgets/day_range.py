"""A first and a last day, or none."""

import datetime
from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.ui.widgets.day_box import DayBox
from huellitas_desktop.ui.widgets.pieces import label, row


class DayRange(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._used, today = QCheckBox(_("From")), datetime.date.today()
        self._days = DayBox(_("First day"), today - datetime.timedelta(30)), DayBox(_("Last day"))
        for box in self._days:
            box.setEnabled(False)
            box.changed.connect(lambda: changed())
            self._used.toggled.connect(box.setEnabled)
        self._used.toggled.connect(lambda: changed())
        self.setLayout(row(self._used, self._days[0], label(_("to"), wrap=False), self._days[1]))

    @property
    def value(self) -> tuple[datetime.date | None, datetime.date | None]:
        first, last = (box.day for box in self._days)
        return (first, last) if self._used.isChecked() else (None, None)

    def reset(self) -> None:
        self._used.setChecked(False)
