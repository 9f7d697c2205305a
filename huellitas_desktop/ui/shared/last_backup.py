"""Says when the last backup was made, and whether the second folder has it."""

from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.workspace import daily_backups
from huellitas_desktop.services.workspace.daily_backups import Copies
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets import dialogs, theme
from huellitas_desktop.ui.widgets.pieces import button, label, row, tooltip
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display
from huellitas_desktop.values.text import shorten


class LastBackup(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self._shop, self._icon, self._text = shop, QLabel(), label(look="muted")
        self._now = button(_("Back up now"), self._back_up, "content-save-outline", "link")
        self.setLayout(row(self._icon, self._text, self._now, spacing=6, grow=self._text))
        self._now.hide()
        shop.backed_up.connect(self.refresh)

    def refresh(self) -> None:
        """Quietly, since the second folder may be on a slow network."""
        work = partial(daily_backups.copies, self._shop.workspace)
        self._shop.tasks.start(
            f"copies {id(self)}", "", work, self._show, lambda _error: None, quiet=True
        )

    def _back_up(self) -> None:
        shop = self._shop
        shop.tasks.start(
            "back up now",
            _("Saving the backup"),
            partial(daily_backups.back_up_now, shop.workspace),
            lambda _done: shop.backed_up.emit(),
            lambda error: dialogs.tell(self, in_words(error)),
        )

    def _show(self, found: Copies) -> None:
        folder = found.second_folder
        if found.latest is None:
            text = _("No backup yet. One is made each day, from tomorrow.")
        elif folder is None:
            text = _("Last backup: {when}.")
        elif found.is_behind:
            text = _(
                "Last backup: {when}. It could not be copied to “{name}”. Is its disk plugged in?"
            )
        else:
            text = _("Last backup: {when}. The daily one is in “{name}” too.")
        when = found.latest and display.moment(found.latest)
        self._text.setText(
            text.format(when=when, name=folder and shorten(folder.name or str(folder)))
        )
        self._text.setToolTip(tooltip(str(folder or "")))
        icon = Tone.WARNING.icon if found.is_behind else theme.icon("shield-check-outline")
        self._now.setVisible(found.latest is None or found.is_behind)
        self._icon.setPixmap(icon.pixmap(18, 18))
