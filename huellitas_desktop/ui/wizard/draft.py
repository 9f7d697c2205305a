"""The import being prepared: its file, the user's answers, and the latest preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.recipe import Answer, Recipe
from huellitas_desktop.core.run import Run, Status
from huellitas_desktop.pipeline.study import Study
from huellitas_desktop.services import importing
from huellitas_desktop.services.previews import Preview, preview_of
from huellitas_desktop.sources import Source
from huellitas_desktop.ui.shop import Shop

_TASK = "preview"
# After these the columns may be other ones, so answers about columns no longer hold.
_RESHAPING = ("kind", "sheet", "separator", "header_row")


class Draft(QObject):
    changed = Signal()

    def __init__(self, shop: Shop, parent: QObject) -> None:
        super().__init__(parent)
        self.shop = shop
        self.source: Source | None = None
        self.recipe = Recipe()
        self.preview: Preview | None = None
        self.run: Run | None = None
        self.error: Exception | None = None
        """What stopped the latest preview short of any result."""
        self.working = False
        self.loading = False
        self.overtaken = False
        """The stored data changed between Review and the load."""
        shop.workspace_changed.connect(self._follow_workspace)

    @property
    def is_current(self) -> bool:
        """Whether the preview shows the answers given."""
        return self.preview is not None and not self.working and self.error is None

    @property
    def is_loaded(self) -> bool:
        return self.run is not None and self.run.status is Status.LOADED

    def start(self, source: Source | None) -> None:
        self.shop.tasks.forget(_TASK)
        self.source, self.recipe, self.preview = source, Recipe(), None
        self.run, self.error, self.working = None, None, False
        self.reread()

    def reread(self) -> None:
        """Takes the file from the disk again, and keeps the answers."""
        source, recipe = self.source, self.recipe
        if source is None:
            self.changed.emit()
        else:
            self._study(lambda: importing.begin(self.shop.workspace, source, recipe), first=True)

    def answer(self, answer: Answer) -> None:
        recipe = self.recipe.answered(answer)
        if answer.setting in _RESHAPING and recipe != self.recipe:
            kind = self.preview.study.kind if self.preview else None
            if answer.setting != "kind" or kind is None or kind.name != answer.value:
                recipe = replace(recipe, columns={}, constants={})
            if answer.setting == "sheet":
                recipe = replace(recipe, header_row=None)
        self.revise(recipe)

    def revise(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self.recipe = recipe
            self.refresh()

    def refresh(self) -> None:
        if self.preview is None:
            self.reread()
        else:
            self._study(partial(self.preview.study.again, self.recipe))

    def load(self) -> None:
        assert self.preview is not None
        workspace, study = self.shop.workspace, self.preview.study

        def work(progress: Progress) -> Run | Preview:
            result = importing.load_reviewed(workspace, study, progress)
            return result if isinstance(result, Run) else preview_of(result)

        self.working = self.loading = True
        self.shop.tasks.start("load", _("Loading"), work, self._loaded, self._stopped)
        self.changed.emit()

    def _follow_workspace(self) -> None:
        if self.source and not self.is_loaded and not self.loading:
            self.refresh()

    def _study(self, begin: Callable[[], Study], *, first: bool = False) -> None:
        workspace, name = self.shop.workspace, self.source.name if self.source else ""

        def work(progress: Progress) -> Preview:
            try:
                study = importing.preview(workspace, begin(), progress)
            except Refusal as refusal:
                importing.record_refusal(workspace, name, refusal)
                raise
            if first and study.is_unreadable:
                assert study.obstacle is not None
                importing.record_refusal(workspace, name, study.obstacle)
            return preview_of(study)

        self.working, self.run, self.overtaken = True, None, False
        self.shop.tasks.start(_TASK, _("Reading the file"), work, self._previewed, self._stopped)
        self.changed.emit()

    def _previewed(self, preview: Preview) -> None:
        self.preview, self.error, self.working = preview, None, False
        self.changed.emit()

    def _stopped(self, error: Exception) -> None:
        self.error, self.working, self.loading = error, False, False
        self.changed.emit()

    def _loaded(self, result: Run | Preview) -> None:
        self.working = self.loading = False
        self.overtaken = isinstance(result, Preview)
        if isinstance(result, Preview):
            self.preview = result
        else:
            self.run = result
            self.shop.data_changed.emit()
        self.changed.emit()
