"""What undoing a run would do, before it is done."""

from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.history import undoing
from huellitas_desktop.services.history.undoing import Blocked, Undoing
from huellitas_desktop.ui.shared.cells import change_headings, change_row, show_stored
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.work_dialog import WorkDialog
from huellitas_desktop.ui.widgets.grid import Grid, show_counted
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import Notice, column, label
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display
from huellitas_desktop.values.text import shorten

_MOST_NAMED = 300  # characters


class UndoDialog(WorkDialog):
    def __init__(self, parent: QWidget, shop: Shop, run_id: int) -> None:
        self._later, self._summary, self._tabs = Notice(), label(), QTabWidget()
        content = column(self._later, self._summary, self._tabs, grow=self._tabs)
        title = _("Undo run {number}").format(number=run_id)
        super().__init__(parent, shop, title, content, _("Undo"))
        self._run_id = run_id
        self._agreed: list[int] = []
        self._grids = [
            Grid(title, whole_rows=True)
            for title in (_("Changed back"), _("Removed"), _("Brought back"), _("Later runs"))
        ]
        for grid in self._grids:
            self._tabs.addTab(grid, grid.accessibleName())
        self._tabs.hide()
        self.resize(1000, 540)
        self._look()

    def _look(self) -> None:
        work = partial(undoing.preview, self.shop.workspace, self._run_id)
        self.work(_("Checking"), work, self._show)

    def _show(self, plan: Undoing) -> None:
        self._agreed = plan.run_ids
        self._summary.setText(f"{plan.run.source} · {plan}")
        changes, removed, returned, later = self._grids
        changes.show_rows(change_headings(), [change_row(plan.kind, c) for c in plan.changes])
        show_stored(removed, plan.kind, plan.removals)
        show_stored(returned, plan.kind, plan.returns)
        later.show_rows(
            [Heading(title) for title in (_("Run"), _("When"), _("File"), _("Who"))],
            [
                Row(
                    "",
                    [*map(Cell, (str(run.id), display.moment(run.started), run.source, run.who))],
                )
                for run in plan.later
            ],
        )
        show_counted(self._tabs, (plan.restored, plan.removed, plan.returned, len(plan.later)))
        self._later.say(Tone.WARNING, shorten(str(Blocked(plan)), _MOST_NAMED))
        self._later.setVisible(bool(plan.later))
        everything = _("Undo all {count} runs").format(count=len(plan.run_ids))
        self.action.setText(everything if plan.later else _("Undo"))

    def submit(self) -> None:
        workspace, run_id, agreed = self.shop.workspace, self._run_id, self._agreed
        self.write(_("Undoing"), lambda progress: undoing.undo(workspace, run_id, progress, agreed))

    def stopped(self, error: Exception) -> None:
        if isinstance(error, Blocked):  # another counter has loaded since the preview
            self._look()
        else:
            super().stopped(error)
