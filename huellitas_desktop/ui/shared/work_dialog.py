"""A dialog whose preview and action run off the interface thread."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.shared.tasks import Result
from huellitas_desktop.ui.widgets.dialogs import FormDialog
from huellitas_desktop.ui.widgets.theme import Tone


class WorkDialog(FormDialog):
    def __init__(
        self, parent: QWidget, shop: Shop, title: str, content: QLayout, action: str
    ) -> None:
        super().__init__(parent, title, content, action, on_enter=False)
        self.shop, self._task, self._writing = shop, f"dialog {id(self)}", False
        self.action.setEnabled(False)  # until there is a preview

    def work(
        self,
        label: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], None],
        *,
        writes: bool = False,
    ) -> None:
        def finish(result: Result) -> None:
            self._writing = False
            self.notice.hide()
            self.action.setEnabled(True)
            done(result)

        def stop(error: Exception) -> None:
            self._writing = False
            self.action.setEnabled(could_act)
            self.stopped(error)

        could_act, self._writing = self.action.isEnabled(), writes
        self.action.setEnabled(False)
        self.notice.say(Tone.INFO, f"{label}…")
        self.shop.tasks.start(self._task, label, work, finish, stop)

    def write(self, label: str, work: Callable[[Progress], object]) -> None:
        """The dialog closes once the data has changed."""

        def done(_result: object) -> None:
            self.shop.data_changed.emit()
            self.accept()

        self.work(label, work, done, writes=True)

    def stopped(self, error: Exception) -> None:
        self.notice.say(Tone.BAD, in_words(error))

    def reject(self) -> None:
        if self._writing:  # it stays until it can say whether the work stopped in time
            self.shop.tasks.cancel_all()
        else:
            self.shop.tasks.forget(self._task)
            super().reject()
