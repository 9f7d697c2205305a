"""A report's table, which sorts on a click and has its totals under its titles."""

from dataclasses import replace

import pandas as pd
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractItemView

from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.report import Record, Report
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.ui.shared.cells import cells_of, heading_of
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import PAGE, Heading, Row
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.text import fold

_NARROWEST_REASON, _MOST_LINES = 260, 4
_BESIDE_A_REASON = 290


def _says_something(values: Column, field: Field) -> bool:
    return bool((values if field.type is FieldType.YES_NO else col.filled(values)).any())


class ReportTable(Grid):
    def __init__(self) -> None:
        super().__init__(_("The report's table"), whole_rows=True)
        self.report: Report | None = None
        """With its rows as they are shown."""
        self._fields: list[Field] = []
        self._sort: tuple[str, bool] | None = None
        self.widest = 420
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.sectionPressed.disconnect()
        header.sectionClicked.connect(self._sort_by)
        QShortcut(QKeySequence("Alt+S"), self, lambda: self._sort_by(self.currentIndex().column()))

    def show_report(self, report: Report) -> None:
        rows, totals = report.rows, report.totals
        is_one_currency = "currency" in rows and rows["currency"].replace("", None).nunique() < 2
        self._fields = [
            one
            for one in report.for_reading
            if (one.shown_when_empty or _says_something(rows[one.name], one))
            and not (one.name == "currency" and is_one_currency and report.currencies)
        ]

        def heading(field: Field) -> Heading:
            total = (
                display.shown(totals[field.name], field.type)
                if field.name in totals and len(rows) > 1
                else ""
            )
            return replace(
                heading_of(field), subtitle=total and f"Σ {total}", wide=field.name == "reason"
            )

        self.report, self._sort = report, None
        self.horizontalHeader().setSortIndicatorShown(False)
        self.show_pages(list(map(heading, self._fields)), len(rows), self._page)
        self._fold_reasons()

    def _fold_reasons(self) -> None:
        """A reason is there to be read: it takes the width that is in view, and several lines."""
        at = next((at for at, one in enumerate(self.rows.headings) if one.wide), None)
        metrics, lines = self.fontMetrics(), 1
        if at is not None:
            for other in range(at):
                self.setColumnWidth(other, min(self.columnWidth(other), _BESIDE_A_REASON))
            before = sum(map(self.columnWidth, range(at)))
            width = max(self.viewport().width() - before, _NARROWEST_REASON)
            self.setColumnWidth(at, width)
            room, flag = QRect(0, 0, width - 16, 0), Qt.TextFlag.TextWordWrap
            rows = filter(None, map(self.rows.row_at, range(min(self.rows.rowCount(), PAGE))))
            tallest = max(
                (metrics.boundingRect(room, flag, row.cells[at].text).height() for row in rows),
                default=0,
            )
            lines = min(max(round(tallest / metrics.height()), 1), _MOST_LINES)
        self.setWordWrap(lines > 1)
        self.verticalHeader().setDefaultSectionSize(metrics.height() * lines + 10)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fold_reasons()

    def _page(self, part: slice) -> list[Row]:
        assert self.report is not None
        return [Row("", cells) for cells in cells_of(self.report.rows.iloc[part], self._fields)]

    def _sort_by(self, column: int) -> None:
        """Figures go from the largest down at first, and texts from A."""
        if self.report is None or not 0 <= column < len(self._fields):
            return
        field, rows = self._fields[column], self.report.rows.reset_index(drop=True)
        descending = (
            not self._sort[1]
            if self._sort and self._sort[0] == field.name
            else field.type.is_number
        )
        values = rows[field.name]
        if field.type in (FieldType.TEXT, FieldType.CODE):
            values = col.map_distinct(values, fold)
        order = values.where(col.filled(values)).sort_values(
            ascending=not descending, kind="stable"
        )
        self.report, self._sort = (
            replace(self.report, rows=rows.loc[order.index]),
            (field.name, descending),
        )
        way = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicatorShown(True)
        self.horizontalHeader().setSortIndicator(column, way)
        self.clearSelection()
        self.rows.forget_pages()

    @property
    def chosen(self) -> pd.DataFrame:
        """The selected rows, or else all."""
        assert self.report is not None
        return self.report.rows.iloc[self.selected_rows() or slice(None)]

    @property
    def current(self) -> Record:
        some = self.selected_rows()
        return self.report.record(some[0]) if self.report and len(some) == 1 else {}
