"""Every report: its chart over its table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem, QMenu, QPushButton

from huellitas_desktop.base.errors import Failure, Refusal
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data import reporting
from huellitas_desktop.shop.reports import REPORTS, Entry
from huellitas_desktop.tables.report import Report
from huellitas_desktop.ui.charts import paper
from huellitas_desktop.ui.charts.actions import ReportActions
from huellitas_desktop.ui.charts.options import Options
from huellitas_desktop.ui.charts.plot import Plot
from huellitas_desktop.ui.shared.cells import show_table
from huellitas_desktop.ui.shared.page import Page
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shared.states import States, in_words
from huellitas_desktop.ui.widgets import dialogs, theme
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.pieces import (
    Notice,
    column,
    label,
    panel,
    row,
    scrolling,
    stacked,
)
from huellitas_desktop.ui.widgets.theme import Tone

_NAME = Qt.ItemDataRole.UserRole


def _menu_of_reports() -> QListWidget:
    listed, group = QListWidget(), ""
    listed.setAccessibleName(_("Reports"))
    listed.setFixedWidth(186)
    listed.setStyleSheet("QListWidget::item { padding: 3px 2px; }")
    for entry in REPORTS.values():
        if group != (group := entry.group):
            heading, font = QListWidgetItem(_(group), listed), listed.font()
            font.setBold(True)
            heading.setFont(font)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
        QListWidgetItem(f"  {_(entry.title)}", listed).setData(_NAME, entry.name)
    listed.setCurrentRow(1)
    return listed


class ChartsPage(Page):
    def __init__(self, shop: Shop) -> None:
        super().__init__(shop)
        self._easel = paper.Easel(self)
        self.report: Report | None = None
        self._list, self._options = _menu_of_reports(), Options(self.refresh)
        self._list.currentRowChanged.connect(self._chosen)
        self.plot, self.grid = Plot(), Grid(_("The report's table"), whole_rows=True)
        self.plot.clicked.connect(lambda mark: shop.go(Place.DATA, mark.behind))
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.grid.horizontalHeader().setStretchLastSection(False)
        self._note, self._notice = label(look="muted"), Notice()
        self._actions = ReportActions(shop, self.grid, self._complain)
        self._chart = scrolling(column(self.plot))
        table = panel(
            column(row(self._note, self._actions, grow=self._note), self.grid, grow=self.grid)
        )
        self._states = States(stacked(self._chart, table, (400, 240)))
        self._states.loading()
        export = QPushButton(theme.icon("tray-arrow-up"), _("Export…"))
        export.setMenu(menu := QMenu(export))
        self._png = menu.addAction(_("The chart, as PNG"), self._export_chart)
        self._table = menu.addAction(_("The table, as CSV or Excel"), self._export_table)
        menu.addAction(_("Every report, as PDF"), self._export_all)
        top = row(self._options, export, grow=self._options)
        content = column(top, self._notice, self._states, grow=self._states)
        side = column(label(_("Charts"), "title"), self._list, grow=self._list)
        self.lay_out(row(side, content, spacing=14, grow=content))
        self._options.suit(self._entry)

    @property
    def _entry(self) -> Entry:
        return REPORTS[self._list.currentItem().data(_NAME)]

    def present(self, subject: object) -> None:
        """A report's name, for products."""
        names = [self._list.item(at).data(_NAME) for at in range(self._list.count())]
        self._list.setCurrentRow(names.index(subject))
        self._options.suit(self._entry, "products")

    def _chosen(self) -> None:
        self._options.suit(self._entry)
        self._states.loading()
        self.refresh()

    def refresh(self) -> None:
        self._notice.hide()
        for action in (self._png, self._table):
            action.setEnabled(False)
        work = partial(reporting.build, self.shop.workspace, self._entry.name, self._options.value)
        self.shop.tasks.start("report", _("Working out the report"), work, self._show, self._failed)

    def _failed(self, error: Exception) -> None:
        if isinstance(error, Refusal) and not isinstance(error, Failure):
            self._states.explain("alert-outline", _("Nothing to show"), in_words(error))
        else:
            self._states.failed(error, self.shop, self.refresh)

    def _show(self, report: Report) -> None:
        report = self.report = report.as_charted()
        chart = report.chart if report.chart and report.chart.marks else None
        self._options.offer_currencies(report.currencies)
        self._options.offer_stores(report.stores)
        self._png.setEnabled(bool(chart))
        self._table.setEnabled(True)
        if report.rows.empty:
            about = report.note or _("No stored row has what this report needs.")
            start = _("Import a file"), partial(self.shop.go, Place.IMPORT)
            self._states.explain(
                "chart-box-outline", _("Nothing to show"), about, *([] if report.note else [start])
            )
            return
        self._chart.setVisible(bool(chart))
        if chart:
            self.plot.draw(chart)
        self._note.setText(report.note)
        show_table(self.grid, report.for_reading, report.rows)
        self._actions.act_on(self._entry.name, report)
        self._states.show_content()

    def _complain(self, error: Exception) -> None:
        self._notice.say(Tone.BAD, in_words(error))

    def _saved(self, path: Path) -> None:
        opener = _("Open it"), partial(dialogs.open_outside, self, path)
        self._notice.say(Tone.GOOD, _("Saved as {path}").format(path=path), opener)

    def _export(self, path: Path, write: Callable[[Progress], object]) -> None:
        self.shop.tasks.start(
            f"export {path}", _("Exporting"), write, lambda _done: self._saved(path), self._complain
        )

    def _export_chart(self) -> None:
        if (chart := self.plot.chart) and (
            path := dialogs.choose_export(self, _(self._entry.title), "png")
        ):
            self._export(path, partial(paper.save_png, self._easel, chart, path))

    def _export_table(self) -> None:
        report, name = self.report, self._entry.name
        if report and (path := dialogs.choose_export(self, _(self._entry.title))):
            self._export(path, lambda _progress: reporting.write_table(report, name, path))

    def _export_all(self) -> None:
        if path := dialogs.choose_export(self, _("Reports"), "pdf"):
            ask, workspace = self._options.value, self.shop.workspace

            def write(progress: Progress) -> None:
                reports = reporting.build_all(workspace, ask, progress)
                paper.save_pdf(self._easel, reports, ask, path, progress)

            self._export(path, write)
