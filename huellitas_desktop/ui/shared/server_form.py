"""The fields that make up a PostgreSQL server's address."""

import re
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from huellitas_desktop.base.address import Server, parse_address
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.ui.widgets.pieces import Picker, column, form

_ENCRYPTION = {
    "prefer": N_("If the server offers it"),
    "require": N_("Required"),
    "verify-full": N_("Required, and check the server's certificate"),
}


class ServerForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._options: dict[str, str] = {}
        boxes = [QLineEdit() for _box in range(5)]
        self._host, self._name, self._user, self.password, self._authority = boxes
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self._authority.setPlaceholderText(
            _("Optional: a .crt file with which to check the server")
        )
        self._port, self._encryption = QSpinBox(), Picker(_("Encryption"), self.edited.emit)
        self._port.setRange(1, 65535)
        for box in boxes:
            box.textEdited.connect(self.edited)
        self._host.editingFinished.connect(self._take_apart)
        fields = form(
            (_("Server"), self._host),
            (_("Port"), self._port),
            (_("Database"), self._name),
            (_("User"), self._user),
            (_("Password"), self.password),
            (_("Encryption"), self._encryption),
            (_("Authority's certificate"), self._authority),
        )
        self.setLayout(column(fields))
        self.fill(Server("", ""))

    def fill(self, address: Server) -> None:
        self._options = dict(address.options)
        current = self._options.pop("sslmode", "prefer")
        titles = {current: current} | {mode: _(title) for mode, title in _ENCRYPTION.items()}
        self._encryption.offer([(title, mode) for mode, title in titles.items()], current)
        self._authority.setText(self._options.pop("sslrootcert", ""))
        self._host.setText(address.host)
        self._port.setValue(address.port)
        self._name.setText(address.database)
        self._user.setText(address.user)
        self.password.setText(address.password or "")

    def _take_apart(self) -> None:
        """Hosts give the port, or the whole address, in one line."""
        if found := re.fullmatch(r"\s*([\w.-]+):(\d{1,5})\s*", self._host.text()):
            self._host.setText(found[1])
            self._port.setValue(int(found[2]))
        with suppress(Refusal):
            if isinstance(whole := parse_address(self._host.text()), Server):
                self.fill(replace(whole, password=whole.password or self.password.text()))

    @property
    def is_blank(self) -> bool:
        return not (self._host.text().strip() or self._name.text().strip())

    def address(self) -> Server:
        self._take_apart()
        if "://" in self._host.text():  # not repeated in the message: it may hold a password
            raise Refusal(
                "bad-address",
                Message(N_("Write the server's address like postgresql://user@host/shop.")),
            )
        host, name, user = (box.text().strip() for box in (self._host, self._name, self._user))
        if not host or not name:
            raise Refusal("bad-address", Message(N_("Fill in the server and the database.")))
        mode = {} if self._encryption.value == "prefer" else {"sslmode": self._encryption.value}
        if authority := self._authority.text().strip():
            mode["sslrootcert"] = authority
        options = tuple((self._options | mode).items())
        return Server(host, name, user, self._port.value(), options, self.password.text() or None)
