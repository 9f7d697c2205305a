"""The menu bar. What an item opens is imported when it is chosen, so the window appears sooner."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow

from huellitas_desktop.base.i18n import _
from huellitas_desktop.ui.help import topics
from huellitas_desktop.ui.shared.jobs import Job, Start
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.pieces import Notice, caption

if TYPE_CHECKING:
    from huellitas_desktop.ui.help.manual import Manual

Item = tuple[str, str, Callable[[], object]]
"""Its text, its keys with spaces between them, and what it does."""


class Menus:
    def __init__(self, window: QMainWindow, shop: Shop, notice: Notice) -> None:
        self._window, self._shop, self._notice = window, shop, notice
        self.in_hand: Place | Job = Place.HOME
        self.manual: Manual | None = None
        self._add(
            _("&File"),
            (_("Import a file…"), "Ctrl+O", self._choose_file),
            (_("Back up everything…"), "", self._back_up),
            (_("Restore a backup…"), "", self._restore),
            (_("Move to a server…"), "", self._move),
            (_("Quit"), "Ctrl+Q", window.close),
        )
        jobs = [
            (caption(job.title), job.keys, partial(shop.go, Place.COUNTER, Start(job)))
            for job in Job
        ]
        self._add(_("&Counter"), *jobs)
        self._add(
            _("&Help"),
            (_("Help on this page"), "F1", lambda: self._read(topics.TOPICS[self.in_hand])),
            (_("Your first import"), "", partial(self._read, topics.FIRST_IMPORT)),
            (_("Everyday tasks"), "", partial(self._read, topics.EVERYDAY)),
            (_("About Huellitas"), "", self._about),
        )

    def _add(self, title: str, *items: Item) -> None:
        menu = self._window.menuBar().addMenu(title)
        for text, keys, action in items:
            item = menu.addAction(text)
            item.setShortcuts(list(map(QKeySequence, keys.split())))
            item.triggered.connect(lambda _checked=False, action=action: action())

    def _choose_file(self) -> None:
        from huellitas_desktop.ui.home.drop_zone import choose_file

        choose_file(self._window, self._shop)

    def _back_up(self) -> None:
        from huellitas_desktop.ui.shared.backup_dialogs import back_up

        back_up(self._window, self._shop, self._notice)

    def _restore(self) -> None:
        from huellitas_desktop.ui.shared.backup_dialogs import restore

        restore(self._window, self._shop)

    def _move(self) -> None:
        from huellitas_desktop.ui.shared.move_dialog import MoveDialog

        MoveDialog(self._window, self._shop).open()

    def _read(self, topic: str) -> None:
        from huellitas_desktop.ui.help.manual import Manual

        self.manual = self.manual or Manual(self._window)
        self.manual.open_at(_(topic))

    def _about(self) -> None:
        from importlib.metadata import version

        text = _("Huellitas Desktop, version {number}").format(number=version("huellitas-desktop"))
        dialogs.tell(self._window, text, is_trouble=False)
