"""The main window."""

from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from huellitas_desktop import ui
from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.workspace.backups import start_the_day
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.ui.automation.clock import Clock
from huellitas_desktop.ui.home import drop_zone
from huellitas_desktop.ui.shared import backup_dialogs
from huellitas_desktop.ui.shared.jobs import Job, Start
from huellitas_desktop.ui.shared.page import Page
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shell.busy import BusyBar
from huellitas_desktop.ui.shell.password import PasswordDialog
from huellitas_desktop.ui.shell.sidebar import Sidebar
from huellitas_desktop.ui.widgets import dialogs, theme
from huellitas_desktop.ui.widgets.focus import move_focus, typed_text
from huellitas_desktop.ui.widgets.pieces import Notice, caption, column, panel, row
from huellitas_desktop.ui.widgets.theme import Tone

_FRAME = QSize(16, 48)  # the title bar and borders, whose size is unknown until it is shown
# Named rather than imported, so that the window opens sooner.
_PAGES = {
    Place.HOME: "home.page:HomePage",
    Place.IMPORT: "wizard.page:WizardPage",
    Place.COUNTER: "counter.page:CounterPage",
    Place.DATA: "data.page:DataPage",
    Place.SUPPLIERS: "suppliers.page:SuppliersPage",
    Place.CHARTS: "charts.page:ChartsPage",
    Place.HISTORY: "history.page:HistoryPage",
    Place.AUTOMATION: "automation.page:AutomationPage",
    Place.SETTINGS: "settings.page:SettingsPage",
}


class Window(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.shop = Shop(workspace, self)
        self._apply_theme()
        self.setWindowTitle("Huellitas Desktop")
        self.setAcceptDrops(True)
        room = self.screen().availableSize() - _FRAME
        self.resize(room.boundedTo(QSize(1366, 768)))
        self.pages: dict[Place, Page] = {}
        self._stack, self._sidebar = QStackedWidget(), Sidebar(self.shop)
        self._notice, self._demo, self._own = Notice(), Notice(), workspace.address
        self._notice.setObjectName("banner")
        self._demo.setObjectName("banner")
        content = column(
            self._notice,
            self._demo,
            self._stack,
            BusyBar(self.shop.tasks),
            spacing=0,
            grow=self._stack,
        )
        self.setCentralWidget(panel(row(self._sidebar, content, spacing=0, grow=content)))
        self._here: tuple[Place, Start | None] = Place.HOME, None
        self._before: tuple[Place, Start | None] = self._here
        self.shop.go_to.connect(self._go)
        self.shop.go_back.connect(lambda: self._go(*self._before))
        self.shop.workspace_changed.connect(self._apply_theme)
        self.shop.tasks.fault.connect(partial(dialogs.report_fault, self))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.shop.workspace_changed.connect(self._mark_demo)
        self.clock = Clock(self.shop)
        self._add_menu()
        self.shop.go(Place.HOME)
        work = partial(start_the_day, workspace)
        self.shop.tasks.start(
            "start", _("Opening the database"), work, lambda _done: None, self._not_started
        )

    def _add_menu(self) -> None:
        menu, shop = self.menuBar().addMenu(_("&File")), self.shop
        for text, keys, action in (
            (_("Import a file…"), "Ctrl+O", partial(drop_zone.choose_file, self, shop)),
            (
                _("Back up everything…"),
                "",
                partial(backup_dialogs.back_up, self, shop, self._notice),
            ),
            (_("Restore a backup…"), "", partial(backup_dialogs.restore, self, shop)),
            (_("Quit"), "Ctrl+Q", self.close),
        ):
            item = menu.addAction(text)
            item.setShortcut(QKeySequence(keys))
            item.triggered.connect(lambda _checked=False, action=action: action())
        menu = self.menuBar().addMenu(_("&Counter"))
        for number, job in enumerate(Job, 1):
            item = menu.addAction(caption(job.title))
            own = ["Ctrl+K"] if job is Job.LOOK_UP else []
            item.setShortcuts([QKeySequence(one) for one in (*own, f"Alt+{number}")])
            item.triggered.connect(
                lambda _checked=False, job=job: shop.go(Place.COUNTER, Start(job))
            )

    def _not_started(self, error: Exception) -> None:
        """Any other trouble with the database is told by the page that meets it."""
        if isinstance(error, Failure) and error.code == "password":
            PasswordDialog(self, self.shop).open()
        elif isinstance(error, Failure) and error.code == "daily-backup":
            self._notice.say(Tone.WARNING, error, (_("Close"), self._notice.hide))

    def _go(self, place: Place, subject: object) -> None:
        if place not in self.pages:
            self.pages[place] = resolve_name(f"{ui.__name__}.{_PAGES[place]}")(self.shop)
            self._stack.addWidget(self.pages[place])
        page, here = (
            self.pages[place],
            (place, Start(subject.job) if isinstance(subject, Start) else None),
        )
        if here != self._here:
            self._before, self._here = self._here, here
        if subject is not None:
            page.present(subject)
        self._stack.setCurrentWidget(page)
        if not page.isAncestorOf(self.focusWidget()):
            page.setFocus()
        self._sidebar.mark(place)

    def _mark_demo(self) -> None:
        workspace = self.shop.workspace
        self._demo.hide()
        if workspace.address != workspace.demo_database:
            self._own = workspace.address
        elif workspace.address != self._own:
            text = _("This is the demo shop. Your own folders, links and mirror wait meanwhile.")
            self._demo.say(Tone.INFO, text, (_("Back to my shop"), self._leave_demo))

    def _leave_demo(self) -> None:
        self.shop.use(replace(self.shop.workspace, address=self._own))

    def _apply_theme(self) -> None:
        theme.apply_theme(self.shop.workspace.settings.theme)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward, self._stack)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A scan, or typing, that no box takes looks up a product."""
        if text := typed_text(event):
            self.shop.go(Place.COUNTER, Start(Job.LOOK_UP, text))
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # never a move: the file stays the user's
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, since it may ask a question, and the program that drags waits for this to end.
        paths, recipe = (
            drop_zone.files_in(event.mimeData()),
            self.pages[self._here[0]].recipe_for_files(),
        )
        QTimer.singleShot(0, self, lambda: drop_zone.open_files(self, self.shop, paths, recipe))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.clock.stop()
        self.shop.tasks.shut_down()
        super().closeEvent(event)
