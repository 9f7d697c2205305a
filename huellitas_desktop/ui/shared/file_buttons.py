"""The buttons that open a run's backup and log."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.history import run_archive
from huellitas_desktop.tables.run import Run
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.pieces import button


def file_buttons(parent: QWidget, shop: Shop, run: Run) -> list[QPushButton]:
    def opening(show: Callable[[Run], None]) -> Callable[[], None]:
        """An old run's files may have to be made again first."""
        return lambda: shop.tasks.start(
            f"files of {run.started}",
            _("Fetching the file"),
            partial(run_archive.with_files, shop.workspace, run),
            show,
            lambda error: dialogs.tell(parent, in_words(error)),
        )

    def backup(found: Run) -> None:
        dialogs.open_outside(parent, found.backup or "")

    def folder(found: Run) -> None:
        dialogs.open_outside(parent, Path(found.backup or "").parent)

    def log(found: Run) -> None:
        dialogs.show_log(parent, found.log or "")

    buttons = []
    if run.backup:
        buttons.append(button(_("Open the cleaned copy"), opening(backup), "file-table-outline"))
        buttons.append(button(_("Open its folder"), opening(folder), "folder-outline"))
    if run.log:
        buttons.append(button(_("Open the log"), opening(log), "text-box-outline"))
    return buttons
