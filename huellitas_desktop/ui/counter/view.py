"""What the views of all jobs have in common."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.counter.shelves import Shelves
from huellitas_desktop.ui.shared.jobs import Start
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets.focus import typed_text
from huellitas_desktop.ui.widgets.pieces import Notice
from huellitas_desktop.ui.widgets.theme import Tone


class JobView(QWidget):
    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self.shop, self.notice = shop, Notice()
        self.shelves: Shelves | None = None

    def use(self, shelves: Shelves) -> None:
        """The shop as it is now."""
        self.shelves = shelves

    def begin(self, start: Start) -> None:
        """The view is about to be shown."""

    def catch_up_with_drafts(self) -> None:
        """The view is in sight again."""

    def recipe_for_files(self) -> Recipe | None:
        """What is known of a file that is dropped here."""
        return None

    def failed(self, error: Exception) -> None:
        self.notice.say(Tone.BAD, in_words(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A scan reaches the scan box, wherever the focus is."""
        if isinstance(box := self.focusProxy(), QLineEdit) and (text := typed_text(event)):
            box.setFocus()
            box.insert(text)
        else:
            event.ignore()
