"""A box for a day, which takes it as people type it and shows it with its month's name."""

import datetime

from PySide6.QtCore import QDate, QSize, Signal
from PySide6.QtWidgets import (
    QApplication,
    QCalendarWidget,
    QLineEdit,
    QMenu,
    QToolTip,
    QWidgetAction,
)

from huellitas_desktop.base.i18n import _
from huellitas_desktop.ui.widgets import theme
from huellitas_desktop.ui.widgets.pieces import tooltip
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.typed_dates import typed_day


class DayBox(QLineEdit):
    changed = Signal()
    """The user gave it another day."""

    def __init__(self, name: str, day: datetime.date | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("30 sept 2025") + 44)
        calendar = self.addAction(theme.icon("calendar"), QLineEdit.ActionPosition.TrailingPosition)
        calendar.triggered.connect(self._open_calendar)
        self.editingFinished.connect(self._typed)
        self.show_day(day or datetime.date.today())

    def sizeHint(self) -> QSize:
        return QSize(self.minimumWidth(), super().sizeHint().height())

    def show_day(self, day: datetime.date) -> None:
        self.day = day
        self.setText(display.shown(day.isoformat(), FieldType.DATE))

    def _typed(self) -> None:
        day = typed_day(self.text(), datetime.date.today()) if self.isModified() else self.day
        if day is None:
            QApplication.beep()
            advice = _("“{text}” is not a date.").format(text=self.text())
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(advice))
        self._take(day or self.day)

    def _take(self, day: datetime.date) -> None:
        is_another = day != self.day
        self.show_day(day)
        if is_another:
            self.changed.emit()

    def _open_calendar(self) -> None:
        menu, calendar = QMenu(self), QCalendarWidget()
        calendar.setSelectedDate(QDate(self.day.year, self.day.month, self.day.day))
        for signal in (calendar.clicked, calendar.activated):
            signal.connect(lambda day: self._take(day.toPython()))
            signal.connect(menu.close)
        (holder := QWidgetAction(menu)).setDefaultWidget(calendar)
        menu.addAction(holder)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
