"""What an edit would do, before it is done."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data import by_hand
from huellitas_desktop.services.data.by_hand import Reviewed
from huellitas_desktop.shop.editing.edit import Editor
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.tables.run import MOST_LISTED, Run, Status
from huellitas_desktop.ui.shared.cells import change_headings, change_row, show_stored
from huellitas_desktop.ui.shared.counts import effect_sentence
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.stock_effect import show_moves
from huellitas_desktop.ui.shared.work_dialog import WorkDialog
from huellitas_desktop.ui.widgets.dialogs import FormDialog
from huellitas_desktop.ui.widgets.grid import Grid, show_counted
from huellitas_desktop.ui.widgets.pieces import Notice, caption, column
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display


class EditReview(WorkDialog):
    def __init__(self, parent: QWidget, shop: Shop, title: str, editor: Editor) -> None:
        self._remarks, self._tabs = Notice(), QTabWidget()
        content = column(self._remarks, self._tabs, grow=self._tabs)
        super().__init__(parent, shop, title, content, _("Checking…"))
        self._reviewed: Reviewed | None = None
        titles = _("Changes"), _("Removed rows"), _("New rows"), _("Stock it moves")
        self.changes, self._removed, self._added, self.stock = (
            Grid(one, whole_rows=True) for one in titles
        )
        for grid in (self.changes, self._removed, self._added, self.stock):
            self._tabs.addTab(grid, grid.accessibleName())
        self._tabs.hide()
        self.resize(1000, 540)
        self.work(_("Checking"), partial(by_hand.review, shop.workspace, editor), self._show)

    def _show(self, reviewed: Reviewed) -> None:
        self._reviewed, edit = reviewed, reviewed.edit
        new = edit.after.drop(edit.before.index, errors="ignore")
        self.changes.show_rows(
            change_headings(), [change_row(edit.kind, one) for one in edit.listed[:MOST_LISTED]]
        )
        show_stored(self._removed, edit.kind, edit.removals)
        show_stored(self._added, edit.kind, new)
        show_counted(
            self._tabs,
            (
                len(edit.listed),
                len(edit.removals),
                len(new),
                show_moves(self.stock, reviewed.stock),
            ),
        )
        counts = Counter(problem.cause for problem in edit.notices)
        first = {problem.cause: problem.message(edit.kind) for problem in reversed(edit.notices)}
        more = _("{text} Like it: {count} more.")
        notices = " ".join(
            more.format(text=first[cause], count=display.number(count - 1))
            if count > 1
            else first[cause]
            for cause, count in counts.items()
        )
        self._remarks.say(Tone.WARNING, notices).setVisible(bool(notices))
        is_rows = edit.kind.name in KINDS and bool(len(edit.before) or len(edit.after))
        if edit.kind.name not in KINDS:
            self._tabs.setCurrentWidget(self.stock)
        self.action.setText(caption(effect_sentence(edit.counts)) if is_rows else _("Apply"))

    def stopped(self, error: Exception) -> None:
        super().stopped(error)
        if self._reviewed is None:
            self.action.setText(_("Apply"))

    def submit(self) -> None:
        if self._reviewed:
            work = partial(by_hand.apply, self.shop.workspace, self._reviewed)
            self.work(_("Saving"), work, self._done, writes=True)

    def _done(self, result: Run | Reviewed) -> None:
        if isinstance(result, Reviewed):
            self._show(result)
            self.notice.say(Tone.WARNING, _("The stored data has just changed. Check it again."))
            return
        self.shop.data_changed.emit()
        if result.status is Status.LOADED:
            self.accept()
        else:
            self.notice.say(Tone.BAD, result.message)


class BeforeReview(FormDialog):
    """Stays under its review, so that a refused change can be put right."""

    def review(self, shop: Shop, editor: Editor) -> None:
        dialog = EditReview(self, shop, self.windowTitle(), editor)
        dialog.accepted.connect(self.accept)
        dialog.open()
