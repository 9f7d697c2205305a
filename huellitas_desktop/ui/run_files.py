"""The buttons that open a run's backup and log."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.run import Run
from huellitas_desktop.ui import dialogs
from huellitas_desktop.ui.widgets import button


def file_buttons(parent: QWidget, run: Run) -> list[QPushButton]:
    buttons = []
    if run.backup:
        for text, path, icon in (
            (_("Open the backup"), Path(run.backup), "file-table-outline"),
            (_("Open its folder"), Path(run.backup).parent, "folder-outline"),
        ):
            buttons.append(button(text, partial(dialogs.open_outside, parent, path), icon))
    if run.log:
        show = partial(dialogs.show_log, parent, run.log)
        buttons.append(button(_("Open the log"), show, "text-box-outline"))
    return buttons
