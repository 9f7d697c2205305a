"""What can be done about a report's selected rows."""

from collections.abc import Callable
from functools import partial

import pandas as pd
from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data import browsing, reporting
from huellitas_desktop.shop.editing.products import add_products
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.report import Record, Report
from huellitas_desktop.ui.data.edit_dialogs import CorrectDialog
from huellitas_desktop.ui.data.edit_review import EditReview
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.pieces import button, row
from huellitas_desktop.values import columns as col


class ReportActions(QWidget):
    def __init__(self, shop: Shop, grid: Grid, failed: Callable[[Exception], object]) -> None:
        super().__init__()
        self._shop, self._grid, self._failed = shop, grid, failed
        self._report: Report | None = None
        self._see = button(_("See its rows"), self._open_rows, "table")
        self._correct = button(_("Correct…"), self._fetch_to_correct, "pencil-outline")
        self._fine = button("", self._mark, "check")
        self._add = button("", self._add_to_catalogue, "plus")
        self.setLayout(row(self._correct, self._fine, self._add, self._see, spacing=6))
        grid.selectionModel().selectionChanged.connect(self._enable)
        grid.activated.connect(self._see.click)

    def act_on(self, name: str, report: Report) -> None:
        self._report = report
        for one in (self._correct, self._fine):
            one.setVisible(name == "outliers")
        self._add.setVisible(name == "unknown-items")
        self._enable()

    @property
    def _current(self) -> Record:
        chosen = self._grid.selected_rows()
        return self._report.record(chosen[0]) if self._report and len(chosen) == 1 else {}

    @property
    def _kind(self) -> str:
        assert self._report is not None
        return self._report.behind(self._current).kind

    def _enable(self) -> None:
        current = self._current
        for one in (self._see, self._correct, self._fine):
            one.setEnabled(bool(current))
        self._fine.setText(_("It is not fine") if current.get("fine") else _("It is fine"))
        some = self._grid.selected_rows()
        self._add.setText(_("Add to the catalogue") if some else _("Add all to the catalogue"))

    def _open_rows(self) -> None:
        if self._report:
            self._shop.go(Place.DATA, self._report.behind(self._current))

    def _fetch_to_correct(self) -> None:
        kind, key = KINDS[self._kind], self._current[KEY]

        def done(stored: pd.DataFrame) -> None:
            CorrectDialog(self, self._shop, kind, key, stored).open()

        work = partial(browsing.page, self._shop.workspace, kind, col.texts([key]))
        self._shop.tasks.start("rows to edit", _("Fetching rows"), work, done, self._failed)

    def _mark(self) -> None:
        shop, one = self._shop, self._current
        work = partial(
            reporting.mark_as_fine, shop.workspace, self._kind, one["outlier"], not one["fine"]
        )
        shop.tasks.start(
            one["outlier"], _("Saving"), work, lambda _done: shop.data_changed.emit(), self._failed
        )

    def _add_to_catalogue(self) -> None:
        if self._report:
            rows, some = self._report.rows, self._grid.selected_rows()
            chosen = rows.iloc[some] if some else rows
            title = _("Add to the catalogue")
            EditReview(self, self._shop, title, partial(add_products, chosen)).open()
