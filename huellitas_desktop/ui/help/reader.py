"""Shows one page of the manual, and follows its links."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage, QTextBlock, QTextCursor, QTextFrameFormat
from PySide6.QtWidgets import QTextBrowser

from huellitas_desktop.base.i18n import _

_PICTURE_WIDTH = 700


def slug(heading: str) -> str:
    """As a link names it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class Reader(QTextBrowser):
    """It keeps its own trail, since Qt's knows nothing of Markdown's headings."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.trail: list[QUrl] = []
        self.setAccessibleName(_("Manual"))
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)

    @property
    def page(self) -> Path | None:
        return Path(self.trail[-1].toLocalFile()) if self.trail else None

    def read(self, url: QUrl) -> None:
        self.trail.append(url)
        self.document().clear()  # and with it the pictures, which it knows by their short names
        self.setMarkdown(Path(url.toLocalFile()).read_text(encoding="utf-8"))
        self._lay_out(url)
        self.moved.emit()

    def go_back(self) -> None:
        self.trail.pop()
        self.read(self.trail.pop())

    def _follow(self, link: QUrl) -> None:
        url = self.trail[-1].resolved(link)
        if url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
        elif url.path().endswith(".md") and Path(url.toLocalFile()).is_file():
            self.read(url)

    def loadResource(self, _kind: int, name: QUrl | str) -> QImage:
        """A page asks only for pictures."""
        image = QImage(self.trail[-1].resolved(QUrl(name)).toLocalFile())
        ratio = self.devicePixelRatioF()
        width = min(round(_PICTURE_WIDTH * ratio), image.width())
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def _lay_out(self, url: QUrl) -> None:
        """Qt gives headings neither room nor anchors, and tables no padding."""
        self.document().setDocumentMargin(18)
        for frame in self.document().rootFrame().childFrames():
            if (table := QTextCursor(frame).currentTable()) is not None:
                look = table.format()
                look.setCellPadding(5)
                look.setBorder(0.5)
                look.setBorderCollapse(False)
                look.setCellSpacing(0)
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setTopMargin(8)
                look.setBottomMargin(8)
                look.setBorderBrush(self.palette().mid())
                table.setFormat(look)
        wanted = None
        for block in self._headings():
            spacing = block.blockFormat()
            spacing.setTopMargin(18)
            spacing.setBottomMargin(8)
            QTextCursor(block).setBlockFormat(spacing)
            if slug(block.text()) == url.fragment():
                wanted = wanted or block
        if wanted:
            layout = self.document().documentLayout()
            layout.blockBoundingRect(self.document().lastBlock())  # so that the bar has its range
            self.verticalScrollBar().setValue(int(layout.blockBoundingRect(wanted).top()) - 12)

    def _headings(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                yield block
            block = block.next()
