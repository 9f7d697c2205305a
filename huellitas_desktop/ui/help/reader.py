"""Shows one page of the manual, and follows its links."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from huellitas_desktop.base.i18n import _

_PICTURE_WIDTH = 720


def slug(heading: str) -> str:
    """As a link names it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Manual"))
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        self.sourceChanged.connect(self._lay_out)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)

    @property
    def page(self) -> Path:
        return Path(self.source().toLocalFile())

    def _follow(self, link: QUrl) -> None:
        url = self.source().resolved(link)
        if url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
        elif url.path().endswith(".md") and Path(url.toLocalFile()).is_file():
            self.setSource(url)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        image = QImage(self.source().resolved(QUrl(name)).toLocalFile())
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
                look.setBorder(1)
                look.setBorderCollapse(True)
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
