"""The translation service, which is off until one is chosen here."""

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.imports import translating
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.sources.translator import LIBRE, SERVICES
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets.pieces import Notice, Picker, button, column, form, label, row
from huellitas_desktop.ui.widgets.theme import Tone


class TranslationSettings(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop, settings = shop, shop.workspace.settings
        services = [(_("Off"), ""), *((_(title), name) for name, title in SERVICES.items())]
        self._service = Picker(_("Service"), self._show_fields).offer(services, settings.translator)
        self._url, self._key, self._outcome = (
            QLineEdit(settings.translator_url),
            QLineEdit(),
            Notice(),
        )
        self._url.setPlaceholderText("http://localhost:5000")
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        self._key.setPlaceholderText(_("Empty keeps the key already saved"))
        self._form = form(
            (_("Service"), self._service), (_("Address"), self._url), (_("Key"), self._key)
        )
        about = _("The Translate rule sends names, descriptions and categories to this service.")
        save = row(button(_("Save the service"), self._save), None)
        self.setLayout(
            column(
                label(_("Translation"), "heading"),
                label(about, "muted"),
                self._form,
                save,
                self._outcome,
            )
        )
        self._show_fields()

    def _show_fields(self) -> None:
        self._form.setRowVisible(self._url, self._service.value == LIBRE)
        self._form.setRowVisible(self._key, bool(self._service.value))

    def _save(self) -> None:
        service, key, workspace = (
            self._service.value,
            self._key.text().strip(),
            self._shop.workspace,
        )
        url = self._url.text().strip() if service == LIBRE else ""
        self._shop.tasks.start(
            "translator",
            _("Trying the service"),
            lambda progress: translating.set_up(workspace, service, url, key, progress),
            self._saved,
            lambda error: self._outcome.say(Tone.BAD, in_words(error)),
        )

    def _saved(self, result: tuple[Workspace, str]) -> None:
        workspace, trial = result
        self._key.clear()
        self._shop.use(workspace)
        self._outcome.say(
            Tone.GOOD,
            _("Saved. It works: {trial}").format(trial=trial)
            if trial
            else _("Translation is off."),
        )
