"""The ways to start an import: drop, choose, paste, or try a sample."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.imports.samples import samples_of
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.sources import Source
from huellitas_desktop.sources.file import FileSource
from huellitas_desktop.sources.link import LinkSource
from huellitas_desktop.sources.link_addresses import download_address, is_link
from huellitas_desktop.sources.pasted import PastedSource
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.widgets import dialogs, theme
from huellitas_desktop.ui.widgets.pieces import (
    button,
    card,
    column,
    form,
    label,
    panel,
    picture,
    row,
)

DELIVERY = "delivery"


def sources_in(content: QMimeData | None) -> list[Source]:
    """What a drop or the clipboard holds: files, a link, or else cells."""
    if content is None:
        return []
    files = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
    if files:
        return [FileSource(path) for path in files]
    if is_link(content.text()):
        return [LinkSource(content.text())]
    return [PastedSource(content.text().encode())] if content.text().strip() else []


def choose_file(parent: QWidget, shop: Shop) -> None:
    if paths := dialogs.choose_tables(parent):
        shop.go(Place.IMPORT, list(map(FileSource, paths)))


def paste(parent: QWidget, shop: Shop) -> None:
    if sources := sources_in(QGuiApplication.clipboard().mimeData()):
        shop.go(Place.IMPORT, sources)
    else:
        advice = _("There is nothing to paste. Copy the cells, with their headers, and try again.")
        dialogs.tell(parent, advice)


class _LinkDialog(dialogs.FormDialog):
    def __init__(self, parent: QWidget, shop: Shop) -> None:
        copied = QGuiApplication.clipboard().text().strip()
        self._shop, self._link = shop, QLineEdit(copied if is_link(copied) else "")
        about = _("A Google sheet shared with anyone who has the link, or a link to a file.")
        content = column(form((_("Link"), self._link)), label(about, "muted"), None)
        super().__init__(parent, _("Import from a link"), content, _("Open"))

    def submit(self) -> None:
        try:
            download_address(self._link.text())
        except Refusal as refusal:
            self.notice.say(theme.Tone.BAD, refusal)
        else:
            self._shop.go(Place.IMPORT, [LinkSource(self._link.text())])
            self.accept()


def drop_zone(parent: QWidget, shop: Shop) -> QFrame:
    texts = (
        label(_("Drop a file here"), "title"),
        label(_("Excel, CSV, ODS or JSON. You see every change before it is made."), "muted"),
    )
    for text in texts:
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    buttons = (
        button(_("Choose a file…"), partial(choose_file, parent, shop), "folder-open", "primary"),
        button(_("Paste cells"), partial(paste, parent, shop), "content-paste"),
        button(_("From a link…"), lambda: _LinkDialog(parent, shop).open(), "link-variant"),
        button(_("Type a delivery"), partial(shop.go, Place.IMPORT, DELIVERY), "barcode-scan"),
    )
    QShortcut(QKeySequence.StandardKey.Paste, buttons[1], buttons[1].click)
    icon = row(None, picture(theme.icon("tray-arrow-down", theme.CHART), 40), None)
    return panel(column(None, icon, *texts, row(None, *buttons, None), None), "drop", 16)


def samples(shop: Shop) -> QFrame:
    cards = [
        card(
            column(
                label(kind.label, "heading"),
                label(_(kind.description), "muted"),
                None,
                row(
                    button(
                        _("Try the {kind} sample").format(kind=str(kind.label).lower()),
                        partial(shop.go, Place.IMPORT, list(map(FileSource, samples_of(kind)))),
                    ),
                    None,
                ),
            )
        )
        for kind in KINDS.values()
        if samples_of(kind)
    ]
    about = label(
        _("No file at hand? These invented ones are a little dirty, like real ones."), "muted"
    )
    return panel(column(about, row(*cards, spacing=12)))
