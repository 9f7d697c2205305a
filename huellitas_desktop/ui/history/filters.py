"""Which runs History lists."""

import datetime
from collections.abc import Callable

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QCheckBox, QDateEdit, QLineEdit, QWidget

from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.run import Status
from huellitas_desktop.kinds import KINDS
from huellitas_desktop.services.history import RunFilter
from huellitas_desktop.ui.widgets import Picker, label, row


class RunFilterBar(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self._file, self._dated = QLineEdit(), QCheckBox(_("From"))
        self._file.setPlaceholderText(_("File name"))
        self._file.setAccessibleName(_("File name"))
        self._file.setClearButtonEnabled(True)
        self._file.textChanged.connect(lambda: changed())
        self._kind = Picker(_("Kind"), changed).fit()
        self._kind.offer([(_("Any kind"), None), *((k.label, k.name) for k in KINDS.values())])
        statuses = [(status.label, status) for status in Status if status is not Status.DRY_RUN]
        self._status = (
            Picker(_("Status"), changed).fit().offer([(_("Any status"), None), *statuses])
        )
        today = QDate.currentDate()
        self._days = QDateEdit(today.addDays(-7)), QDateEdit(today)
        for box, name in zip(self._days, (_("First day"), _("Last day")), strict=True):
            box.setAccessibleName(name)
            box.setCalendarPopup(True)
            box.setDisplayFormat("d MMM yyyy")
            box.setEnabled(False)
            box.dateChanged.connect(lambda: changed())
            self._dated.toggled.connect(box.setEnabled)
        self._dated.toggled.connect(lambda: changed())
        days = self._dated, self._days[0], label(_("to"), wrap=False), self._days[1]
        self.setLayout(row(self._file, self._kind, self._status, *days, grow=self._file))

    @property
    def value(self) -> RunFilter:
        since, until = (
            datetime.date.fromisoformat(box.date().toString("yyyy-MM-dd"))
            if self._dated.isChecked()
            else None
            for box in self._days
        )
        return RunFilter(self._kind.value, self._status.value, since, until, self._file.text())

    def reset(self) -> None:
        for picker in (self._kind, self._status):
            picker.setCurrentIndex(0)
        self._dated.setChecked(False)
        self._file.clear()
