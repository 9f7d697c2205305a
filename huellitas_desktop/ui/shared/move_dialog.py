"""Takes the shop to a server, or this computer to the shop that is already there."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from huellitas_desktop.base.address import Server
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.automation import moving
from huellitas_desktop.services.automation.moving import Move
from huellitas_desktop.services.workspace import settings
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.ui.shared.backup_dialogs import show_sides
from huellitas_desktop.ui.shared.server_form import ServerForm
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shared.work_dialog import WorkDialog
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.pieces import Notice, button, column, label, panel, row
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display


class MoveDialog(WorkDialog):
    def __init__(
        self, parent: QWidget, shop: Shop, server: Server | None = None, title: str = ""
    ) -> None:
        self._form, self._steps = ServerForm(), QStackedWidget()
        self._grid, self._verdict = Grid(_("Contents"), whole_rows=True), Notice()
        self._plan: Move | None = None
        self._is_done = False
        about = _(
            "With the shop on a PostgreSQL server, several counters work on it at once. Whoever "
            "looks after the server gives you these details. If they came as one line, paste it "
            "under Server."
        )
        self._back = button(_("Back"), self._ask, "chevron-left")
        summary = column(self._grid, self._verdict, row(self._back, None), grow=self._grid)
        self._steps.addWidget(panel(column(label(about, "muted"), self._form, None)))
        self._steps.addWidget(panel(summary))
        super().__init__(parent, shop, title or _("Move to a server"), column(self._steps), "")
        self.resize(700, 520)
        self._ask()
        if server:
            self._form.fill(server)
            self.submit()

    def _ask(self) -> None:
        self._plan = None
        self._steps.setCurrentIndex(0)
        self.action.setText(_("Check the server"))
        self.action.setEnabled(True)

    def submit(self) -> None:
        workspace, plan = self.shop.workspace, self._plan
        try:
            server = self._form.address()
        except Refusal as refusal:
            self.stopped(refusal)
            return
        if self._is_done:
            self.accept()
        elif plan is None:
            self._form.setEnabled(False)  # what is checked is what is used
            self.work(_("Connecting"), partial(moving.plan, workspace, server), self._show)
        elif plan.can_bring:
            self._back.setEnabled(False)
            work = partial(moving.move, workspace, server)
            self.work(_("Copying the data"), work, self._moved, writes=True)
        else:
            self._back.setEnabled(False)
            self.work(
                _("Connecting"),
                lambda _progress: settings.switch_database(workspace, server),
                self._moved,
                writes=True,
            )

    def stopped(self, error: Exception) -> None:
        self._form.setEnabled(True)
        self._back.setEnabled(True)
        super().stopped(error)

    def _show(self, plan: Move) -> None:
        self._plan = plan
        self._form.setEnabled(True)
        self._steps.setCurrentIndex(1)
        show_sides(self._grid, {_("Here"): plan.here, _("On the server"): plan.there})
        self.action.setText(_("Move the shop") if plan.can_bring else _("Use the server"))
        if plan.can_bring:
            text = _("The server gets all the data, recipes and history. The old copy is kept.")
            self._verdict.say(Tone.INFO, "\n".join([text, *_also(plan)]))
        elif plan.here.has_data:
            text = _(
                "The server already holds a shop, and is never overwritten. This computer can "
                "work on that one, but what it has now is not brought along."
            )
            self._verdict.say(Tone.WARNING, text)
        else:
            self._verdict.say(Tone.INFO, _("This computer has nothing to bring along."))

    def _moved(self, result: tuple[Workspace, bool]) -> None:
        workspace, is_remembered = result
        self.shop.use(workspace)
        self.shop.automation_changed.emit()
        self.shop.go(Place.HOME)
        self._is_done = True
        lines = [_("Now using {address}.").format(address=workspace.address)]
        if self._plan and self._plan.can_bring:
            lines.append(
                _("On each other counter, choose File → Move to a server, with the same details.")
            )
        cautions = settings.cautions(is_remembered)
        self._verdict.say(Tone.WARNING if cautions else Tone.GOOD, "\n".join(lines + cautions))
        if self._plan and self._plan.can_bring:
            show_sides(self._grid, {_("On the server"): self._plan.here})
        self.action.setText(_("Close"))
        self.cancel.hide()
        self._back.hide()


def _also(plan: Move) -> list[str]:
    automation = plan.automation
    along = {
        _("the web shop's settings"): automation.webshop,
        _("the MongoDB mirror"): automation.mirror.url,
        _("folders and links ({count})").format(
            count=display.number(len(automation.jobs))
        ): automation.jobs,
        _("unfinished work ({count})").format(count=display.number(plan.drafts)): plan.drafts,
    }
    names = ", ".join(name for name, found in along.items() if found)
    return [_("These come along too: {names}.").format(names=names)] if names else []
