"""The Qt application around the window."""

import os
import signal
import sys

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import language, reconsider_language
from huellitas_desktop.base.resources import RESOURCES
from huellitas_desktop.services.workspace.settings import Workspace, open_workspace
from huellitas_desktop.ui.shared.shop import Place
from huellitas_desktop.ui.shell.window import Window
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.values.locales import locale


def make_application() -> QApplication:
    # A repaint calls into Python hundreds of times, and each call waits this long for a worker.
    sys.setswitchinterval(0.0002)
    application = QApplication(sys.argv)
    os.environ.setdefault("LANG", QLocale.system().name())  # Windows and macOS set none
    application.setDesktopFileName("huellitas")
    application.setApplicationName("Huellitas Desktop")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "huellitas.svg")))
    return application


class Desktop:
    """Holds the window, which is built anew when the language changes."""

    def __init__(self, workspace: Workspace) -> None:
        self._translator = QTranslator()
        self.window = self._build(workspace, frame_first=True)
        self.window.show()

    def speak(self) -> None:
        """Gives Qt's own buttons and calendars our language."""
        reconsider_language()
        QLocale.setDefault(QLocale(str(locale())))
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        self._translator.load(f"qtbase_{language()}", folder)
        QApplication.installTranslator(self._translator)

    def _build(self, workspace: Workspace, *, frame_first: bool = False) -> Window:
        self.speak()
        window = Window(workspace, frame_first=frame_first)
        window.shop.language_changed.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        return window

    def _reopen(self) -> None:
        old, self.window = self.window, self._build(self.window.shop.workspace)
        self.window.restoreGeometry(old.saveGeometry())
        self.window.shop.go(Place.SETTINGS)
        self.window.show()
        old.close()
        old.deleteLater()


def run() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = make_application()
    try:
        desktop = Desktop(open_workspace())
    except Refusal as refusal:
        dialogs.tell(None, str(refusal))
        return 1
    sys.excepthook = lambda _type, error, _trace: dialogs.report_fault(desktop.window, error)
    return application.exec()
