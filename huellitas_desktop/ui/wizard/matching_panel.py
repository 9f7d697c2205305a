"""Links a row that found no product to one of ours, from ranked suggestions."""

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.services.data import catalogue
from huellitas_desktop.services.data.catalogue import Listed
from huellitas_desktop.shop.catalogue.identities import Identities
from huellitas_desktop.shop.kinds import PROFILES
from huellitas_desktop.tables.question import Answer
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets.pieces import button, column, label, row, wrapping_list
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.values.text import shorten


class MatchingPanel(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._alias = self._name = ""
        self._catalogue: list[Listed] | None = None
        self._found: list[Listed] = []
        self._about, self._search = label(), QLineEdit()
        self._search.setPlaceholderText(_("Search the catalogue"))
        self._search.setAccessibleName(_("Search the catalogue"))
        self._search.textEdited.connect(self._suggest)
        self._list = wrapping_list(_("Suggestions"))
        self._link = button(_("It is this one"), self._link_current, "link-variant")
        self._add = button(
            _("Add as new"), lambda: draft.answer(Answer("picked", self._alias)), "plus"
        )
        self._list.currentRowChanged.connect(lambda at: self._link.setEnabled(at >= 0))
        self.setLayout(
            column(
                self._about, self._search, self._list, row(self._link, self._add), grow=self._list
            )
        )
        draft.shop.data_changed.connect(self._forget_catalogue)

    def show_row(self, batch: Batch, position: int | None) -> None:
        self._alias = self._name = ""
        if position is not None and (found := batch.fact(Identities)):
            self._alias, self._name = (str(one.iloc[position]) for one in (found.alias, found.name))
        about = _("Which of our products is “{name}”? The link is remembered.")
        self._about.setText(
            about.format(name=shorten(self._name or self._alias)) if self._alias else ""
        )
        recipe = self._draft.recipe
        self._add.setVisible(bool(recipe.supplier) and PROFILES[batch.kind.name].takes_lists)
        self._add.setEnabled(
            bool(self._alias) and not recipe.add_new and self._alias not in recipe.picked
        )
        self._search.clear()
        self._suggest()

    def _forget_catalogue(self) -> None:
        self._catalogue = None

    def _suggest(self) -> None:
        self._list.clear()
        self._link.setEnabled(False)
        workspace, known = self._draft.shop.workspace, self._catalogue
        text, code = self._search.text() or self._name, self._alias

        def work(progress: Progress) -> tuple[list[Listed], list[tuple[Listed, int]]]:
            items = catalogue.items(workspace, progress) if known is None else known
            return items, catalogue.suggestions(items, text, code) if code else []

        self._draft.shop.tasks.start(
            "suggestions",
            _("Looking in the catalogue"),
            work,
            self._show,
            lambda e: self._about.setText(in_words(e)),
        )

    def _show(self, result: tuple[list[Listed], list[tuple[Listed, int]]]) -> None:
        self._catalogue, ranked = result
        self._found = [item for item, _score in ranked]
        self._list.addItems(
            [f"{item}\n" + _("{score}% alike").format(score=score) for item, score in ranked]
        )

    def _link_current(self) -> None:
        self._draft.answer(Answer("links", self._found[self._list.currentRow()].sku, self._alias))
