"""The fields that make up a database's address."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QRadioButton, QSpinBox, QWidget

from huellitas_desktop.core.address import DEFAULT_PORT, Address, LocalFile, Server
from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.i18n import N_, Message, _
from huellitas_desktop.ui import dialogs
from huellitas_desktop.ui.widgets import Picker, button, column, form, panel, row

_ENCRYPTION = {
    "prefer": N_("If the server offers it"),
    "require": N_("Required"),
    "verify-full": N_("Required, and check the server's certificate"),
}


class DatabaseForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._options: dict[str, str] = {}
        self._local = QRadioButton(_("A file on this computer"))
        self._shared = QRadioButton(_("A PostgreSQL server, shared by several counters"))
        self._path, self._host, self._name = QLineEdit(), QLineEdit(), QLineEdit()
        self._user, self._password, self._port = QLineEdit(), QLineEdit(), QSpinBox()
        self._path.setAccessibleName(_("Database file"))
        self._password.setEchoMode(QLineEdit.EchoMode.Password)
        self._port.setRange(1, 65535)
        self._port.setValue(DEFAULT_PORT)
        self._encryption = Picker(_("Encryption"), self.edited.emit)
        self._offer_encryption("prefer")
        self._authority = QLineEdit()
        self._authority.setPlaceholderText(
            _("Optional: a .crt file with which to check the server")
        )
        self._file = panel(row(self._path, button(_("Choose…"), self._choose_file)))
        self._server = panel(
            form(
                (_("Server"), self._host),
                (_("Port"), self._port),
                (_("Database"), self._name),
                (_("User"), self._user),
                (_("Password"), self._password),
                (_("Encryption"), self._encryption),
                (_("Authority's certificate"), self._authority),
            )
        )
        self._local.toggled.connect(self._show_choice)
        self._shared.toggled.connect(self._show_choice)
        for box in (
            self._path,
            self._host,
            self._name,
            self._user,
            self._password,
            self._authority,
        ):
            box.textEdited.connect(self.edited)
        self.setLayout(column(self._local, self._shared, self._file, self._server))

    def fill(self, address: Address) -> None:
        if isinstance(address, LocalFile):
            self._path.setText(str(address.path))
            self._local.setChecked(True)
            return
        self._options = dict(address.options)
        self._offer_encryption(self._options.pop("sslmode", "prefer"))
        self._authority.setText(self._options.pop("sslrootcert", ""))
        self._host.setText(address.host)
        self._port.setValue(address.port)
        self._name.setText(address.database)
        self._user.setText(address.user)
        self._password.setText(address.password or "")
        self._shared.setChecked(True)

    def address(self) -> Address:
        if self._local.isChecked():
            path = Path(self._path.text().strip()).expanduser()
            if not path.is_absolute():
                raise Refusal("bad-address", Message(N_("Choose the file, with its folder.")))
            return LocalFile(path)
        host, name, user = (box.text().strip() for box in (self._host, self._name, self._user))
        if not host or not name:
            raise Refusal("bad-address", Message(N_("Fill in the server and the database.")))
        mode = {} if self._encryption.value == "prefer" else {"sslmode": self._encryption.value}
        if authority := self._authority.text().strip():
            mode["sslrootcert"] = authority
        options = tuple((self._options | mode).items())
        return Server(host, name, user, self._port.value(), options, self._password.text() or None)

    def _offer_encryption(self, current: str) -> None:
        titles = {current: current} | {mode: _(title) for mode, title in _ENCRYPTION.items()}
        self._encryption.offer([(title, mode) for mode, title in titles.items()], current)

    def _show_choice(self) -> None:
        self._file.setVisible(self._local.isChecked())
        self._server.setVisible(not self._local.isChecked())
        self.edited.emit()

    def _choose_file(self) -> None:
        if path := dialogs.choose_database(self, self._path.text()):
            self._path.setText(str(path))
            self.edited.emit()
