"""What the window's pages have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.ui.shared.shop import Shop


class Page(QWidget):
    """Reads the database afresh whenever it comes into view, since other counters write too."""

    def __init__(self, shop: Shop) -> None:
        super().__init__()
        self.shop = shop
        shop.data_changed.connect(self.refresh_if_visible)

    def lay_out(self, layout: QLayout) -> None:
        layout.setContentsMargins(22, 16, 22, 16)
        self.setLayout(layout)

    def refresh(self) -> None:
        """Nothing, for a page that shows no stored data."""

    def present(self, subject: object) -> None:
        """Another page asks for something to be shown here."""

    def recipe_for_files(self) -> Recipe | None:
        """What is known of a file that is dropped on it."""
        return None

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()

    def refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()
