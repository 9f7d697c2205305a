"""The work that was left unfinished, and the way back to it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.imports import import_drafts
from huellitas_desktop.services.workspace import drafts
from huellitas_desktop.services.workspace.drafts import Kept
from huellitas_desktop.ui.shared.jobs import Job, Start
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.pieces import Notice, column, refill
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display
from huellitas_desktop.values.text import shorten


class Unfinished(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop, self._notices = shop, column(spacing=6)
        self.setLayout(self._notices)

    def refresh(self) -> None:
        found = drafts.drafts(self._shop.workspace)
        refill(self._notices, *map(self._notice, found))
        self.setVisible(bool(found))

    def _notice(self, kept: Kept) -> QWidget:
        text = _("Unfinished: {title} ({when})").format(
            title=shorten(kept.title, 90), when=display.moment(kept.saved)
        )
        actions = (
            (_("Continue"), partial(self._open, kept)),
            (_("Discard"), partial(self._discard, kept)),
        )
        return Notice().say(Tone.EDITED, text, *actions)

    def _open(self, kept: Kept) -> None:
        if kept.job in Job.__members__:
            self._shop.go(Place.COUNTER, Start(Job[kept.job], draft=kept))
            return
        self._shop.tasks.start(
            "reopen",
            _("Fetching the file"),
            partial(import_drafts.resume, self._shop.workspace, kept),
            partial(self._shop.go, Place.IMPORT),
            lambda error: dialogs.tell(self, in_words(error)),
        )

    def _discard(self, kept: Kept) -> None:
        if dialogs.confirm(self, _("Discard “{title}”?").format(title=shorten(kept.title, 90))):
            drafts.discard(self._shop.workspace, kept.id)
            self.refresh()
