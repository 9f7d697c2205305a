"""The fields that make up a database's address."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from huellitas_desktop.base.address import Address, LocalFile
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.ui.shared.server_form import ServerForm
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.pieces import button, column, panel, row


class DatabaseForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._local = QRadioButton(_("A file on this computer"))
        self._shared = QRadioButton(_("A PostgreSQL server, shared by several counters"))
        self._path, self._server = QLineEdit(), ServerForm()
        self._path.setAccessibleName(_("Database file"))
        self._file = panel(row(self._path, button(_("Choose…"), self._choose_file)))
        self._local.toggled.connect(self._show_choice)
        self._shared.toggled.connect(self._show_choice)
        self._path.textEdited.connect(self.edited)
        self._server.edited.connect(self.edited)
        self.setLayout(column(self._local, self._shared, self._file, self._server))

    def fill(self, address: Address) -> None:
        if isinstance(address, LocalFile):
            self._path.setText(str(address.path))
            self._local.setChecked(True)
        else:
            self._server.fill(address)
            self._shared.setChecked(True)

    def address(self) -> Address:
        if not self._local.isChecked():
            return self._server.address()
        path = Path(self._path.text().strip()).expanduser()
        if not path.is_absolute():
            raise Refusal("bad-address", Message(N_("Choose the file, with its folder.")))
        return LocalFile(path)

    def _show_choice(self) -> None:
        self._file.setVisible(self._local.isChecked())
        self._server.setVisible(not self._local.isChecked())
        self.edited.emit()

    def _choose_file(self) -> None:
        if path := dialogs.choose_database(self, self._path.text()):
            self._path.setText(str(path))
            self.edited.emit()
