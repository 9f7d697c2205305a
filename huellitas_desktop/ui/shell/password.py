"""Asks for the server's password, where no keyring has it."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.workspace.settings import Workspace, with_password
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.work_dialog import WorkDialog
from huellitas_desktop.ui.widgets.pieces import column, form, label


class PasswordDialog(WorkDialog):
    def __init__(self, parent: QWidget, shop: Shop) -> None:
        self._box = QLineEdit()
        self._box.setEchoMode(QLineEdit.EchoMode.Password)
        about = _("For {address}. It is kept in the system's keyring, or else not at all.")
        content = column(
            label(about.format(address=shop.workspace.address), "muted"),
            form((_("Password"), self._box)),
        )
        super().__init__(parent, shop, _("The database needs a password"), content, _("Connect"))
        self.action.setDefault(True)
        self.action.setEnabled(True)

    def submit(self) -> None:
        work = partial(with_password, self.shop.workspace, self._box.text())
        self.work(_("Connecting"), work, self._connected)

    def _connected(self, workspace: Workspace) -> None:
        self.shop.use(workspace)
        self.accept()
