"""A box for a day, which is typed in figures, in the order of the user's locale."""

import datetime

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit

from huellitas_desktop.values import display


class DayBox(QDateEdit):
    def __init__(self, name: str, day: QDate | None = None) -> None:
        super().__init__(day or QDate.currentDate())
        usual = display.locale().date_formats["short"].pattern
        parts = sorted(("dd", "MM", "yyyy"), key=lambda part: usual.find(part[0]))
        self.setAccessibleName(name)
        self.setDisplayFormat("/".join(parts))
        self.setCalendarPopup(True)
        self.setKeyboardTracking(False)

    @property
    def day(self) -> datetime.date:
        return datetime.date(self.date().year(), self.date().month(), self.date().day())
