"""The manual's window: its pages, a search, and the page being read."""

from pathlib import Path

from PySide6.QtCore import QSize, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from huellitas_desktop.base.i18n import _, language
from huellitas_desktop.base.resources import MANUAL
from huellitas_desktop.ui.help.reader import Reader
from huellitas_desktop.ui.help.topics import EVERYDAY, FIRST_IMPORT
from huellitas_desktop.ui.widgets.pieces import button, column, label, panel, row, wrapping_list
from huellitas_desktop.values.text import fold


class Manual(QDialog):
    """It stays open beside the work."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Manual"))
        self._texts = {path: path.read_text(encoding="utf-8") for path in _pages()}
        self._listed: list[Path] = []
        self.reader, self._list, self._search = Reader(), wrapping_list(_("Pages")), QLineEdit()
        self._search.setAccessibleName(_("Search the manual"))
        self._search.setPlaceholderText(_("Search the manual"))
        self._search.setClearButtonEnabled(True)
        self._search.textChanged.connect(self._list_pages)
        self._list.currentRowChanged.connect(self._chosen)
        self.reader.sourceChanged.connect(self._mark)
        back = button(_("Back"), self.reader.backward, "chevron-left")
        back.setEnabled(False)
        self.reader.backwardAvailable.connect(back.setEnabled)
        QShortcut(QKeySequence.StandardKey.Find, self, self._search.setFocus)
        self._none = label(_("No page has those words."), "muted")
        english = label(_("The other pages are in English."), "muted")
        side = panel(column(self._search, self._none, self._list, english, back, grow=self._list))
        english.setVisible(language() != "en")
        side.setFixedWidth(240)
        layout = row(side, self.reader, spacing=12, grow=self.reader)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.resize(QSize(1080, 680).boundedTo(parent.size()))
        self._list_pages()

    def open_at(self, topic: str) -> None:
        """A page's file, and perhaps `#` and a heading."""
        name, _mark, heading = topic.partition("#")
        url = QUrl.fromLocalFile(str(MANUAL / name))
        if heading:
            url.setFragment(heading)
        self._search.clear()
        self.show()
        self.raise_()
        self.activateWindow()
        self.reader.setSource(url)
        self.reader.setFocus()

    def _list_pages(self) -> None:
        words = fold(self._search.text()).split()
        self._listed = [
            path for path, text in self._texts.items() if all(one in fold(text) for one in words)
        ]
        self._list.clear()
        self._list.addItems([_title(self._texts[path]) for path in self._listed])
        self._none.setVisible(not self._listed)
        self._mark()

    def _mark(self) -> None:
        page = self.reader.page
        self._list.setCurrentRow(self._listed.index(page) if page in self._listed else -1)

    def _chosen(self, at: int) -> None:
        if at >= 0 and self._listed[at] != self.reader.page:
            self.reader.setSource(QUrl.fromLocalFile(str(self._listed[at])))
            if words := self._search.text().split():
                self.reader.moveCursor(QTextCursor.MoveOperation.Start)
                self.reader.find(max(words, key=len))


def _pages() -> list[Path]:
    """Staff's first, in their language."""
    staffs = FIRST_IMPORT, EVERYDAY
    others = [path for path in MANUAL.glob("*.md") if path.name not in staffs]
    return [MANUAL / _(name) for name in staffs] + sorted(others)


def _title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")
