"""The Qt application around the window."""

import signal
import sys

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from huellitas_desktop.core import formats
from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.resources import RESOURCES
from huellitas_desktop.services.settings import open_workspace
from huellitas_desktop.ui import dialogs
from huellitas_desktop.ui.window import Window


def make_application() -> QApplication:
    # A repaint calls into Python hundreds of times, and each call waits this long for a worker.
    sys.setswitchinterval(0.0002)
    application = QApplication(sys.argv)
    application.setApplicationName("Huellitas Desktop")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "huellitas.svg")))
    QLocale.setDefault(QLocale(str(formats.locale())))
    translator = QTranslator(application)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(QLocale(), "qtbase", "_", folder):
        application.installTranslator(translator)
    return application


def run() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = make_application()
    try:
        window = Window(open_workspace())
    except Refusal as refusal:
        dialogs.tell(None, str(refusal))
        return 1
    sys.excepthook = lambda _type, error, _trace: dialogs.report_fault(window, error)
    window.show()
    return application.exec()
