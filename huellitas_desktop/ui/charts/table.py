"""A report's table, which sorts on a click and has its totals under its titles."""

from dataclasses import replace

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView

from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.report import Record, Report
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.ui.shared.cells import cells_of, heading_of
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Heading, Row
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.text import fold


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
            if (one.shown_when_empty or col.filled(rows[one.name]).any())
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
