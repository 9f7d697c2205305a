"""A dialog whose action is an edit that needs no review."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data import by_hand
from huellitas_desktop.services.data.catalogue import Listed, listed_in_rows
from huellitas_desktop.shop.editing.edit import Editor
from huellitas_desktop.tables.run import Status
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.work_dialog import WorkDialog


class ProductDialog(WorkDialog):
    def __init__(
        self, parent: QWidget, shop: Shop, title: str, content: QLayout, action: str
    ) -> None:
        super().__init__(parent, shop, title, content, action)
        self.action.setEnabled(True)

    def save(
        self, editor: Editor, then: Callable[[Listed], object] = lambda _product: None
    ) -> None:
        """`then` is given the product as the edit leaves it."""
        workspace = self.shop.workspace

        def work(progress: Progress) -> Listed:
            reviewed = by_hand.review(workspace, editor, progress)
            run = by_hand.edit_now(workspace, editor, progress)
            if run.status is not Status.LOADED:
                raise Refusal("not-saved", Message("{text}", text=run.message))
            return listed_in_rows(reviewed.edit.after)[0]

        def done(product: Listed) -> None:
            self.accept()
            then(product)
            self.shop.data_changed.emit()

        self.work(_("Saving"), work, done, writes=True)
