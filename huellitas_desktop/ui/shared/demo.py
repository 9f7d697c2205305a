"""Opens the demo shop."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.errors import Cancelled
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets import dialogs


def open_demo(parent: QWidget, shop: Shop) -> None:
    """It is made the first time."""
    workspace = shop.workspace

    def work(progress: Progress) -> Workspace:
        from huellitas_desktop.services.imports.generating import make_demo  # slow to import

        if workspace.demo_database.path.exists():
            return replace(workspace, address=workspace.demo_database)
        return make_demo(workspace, workspace.demo_database.path, 0, progress)

    def done(demo: Workspace) -> None:
        shop.use(demo)
        shop.go(Place.HOME)

    def stopped(error: Exception) -> None:
        if not isinstance(error, Cancelled):
            dialogs.tell(parent, in_words(error))

    shop.tasks.start("demo", _("Inventing the data"), work, done, stopped)
