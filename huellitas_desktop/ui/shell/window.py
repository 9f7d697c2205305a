"""The main window.

Its frame needs only Qt, and can be painted while pandas and the rest are yet to be imported.
"""

from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from huellitas_desktop import ui
from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.ui.shared.jobs import Job, Start
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shell.busy import BusyBar
from huellitas_desktop.ui.shell.sidebar import Sidebar
from huellitas_desktop.ui.widgets import dialogs, theme
from huellitas_desktop.ui.widgets.focus import move_focus, typed_text
from huellitas_desktop.ui.widgets.pieces import Notice, caption, column, panel, row
from huellitas_desktop.ui.widgets.theme import Tone

if TYPE_CHECKING:
    from huellitas_desktop.ui.automation.clock import Clock
    from huellitas_desktop.ui.shared.page import Page

_UNSEEN_MS = 500  # a window that opens minimised is never painted, and still has schedules to run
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
    def __init__(self, workspace: Workspace, *, frame_first: bool = False) -> None:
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
        self.clock: Clock | None = None
        self._is_filled = False
        self._add_menu()
        self._sidebar.mark(Place.HOME)
        if frame_first:
            QTimer.singleShot(_UNSEEN_MS, self, self._fill)
        else:
            self._fill()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_filled:
            QTimer.singleShot(0, self, self._fill)  # by when this paint is on the screen

    def _fill(self) -> None:
        """On this thread, so that a scan or a click that comes meanwhile waits in its order."""
        if self._is_filled:
            return
        self._is_filled = True
        from huellitas_desktop.services.workspace.backups import start_the_day
        from huellitas_desktop.ui.automation.clock import Clock

        self.clock = Clock(self.shop)
        self.shop.go(Place.HOME)
        work = partial(start_the_day, self.shop.workspace)
        self.shop.tasks.start(
            "start", _("Opening the database"), work, lambda _done: None, self._not_started
        )

    def _add_menu(self) -> None:
        menu, shop = self.menuBar().addMenu(_("&File")), self.shop
        for text, keys, action in (
            (_("Import a file…"), "Ctrl+O", self._choose_file),
            (_("Back up everything…"), "", self._back_up),
            (_("Restore a backup…"), "", self._restore),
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

    def _choose_file(self) -> None:
        from huellitas_desktop.ui.home.drop_zone import choose_file

        choose_file(self, self.shop)

    def _back_up(self) -> None:
        from huellitas_desktop.ui.shared.backup_dialogs import back_up

        back_up(self, self.shop, self._notice)

    def _restore(self) -> None:
        from huellitas_desktop.ui.shared.backup_dialogs import restore

        restore(self, self.shop)

    def _not_started(self, error: Exception) -> None:
        """Any other trouble with the database is told by the page that meets it."""
        if isinstance(error, Failure) and error.code == "password":
            from huellitas_desktop.ui.shell.password import PasswordDialog

            PasswordDialog(self, self.shop).open()
        elif isinstance(error, Failure) and error.code == "daily-backup":
            self._notice.say(Tone.WARNING, error, (_("Close"), self._notice.hide))

    def _go(self, place: Place, subject: object) -> None:
        self._fill()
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
        from huellitas_desktop.ui.home import drop_zone

        self._fill()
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
        self._is_filled = True  # or it might yet start work
        if self.clock:
            self.clock.stop()
        self.shop.tasks.shut_down()
        super().closeEvent(event)
