"""The linking screen: one click for the sure ones, and one key for each of the rest."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from enum import Enum, auto
from functools import partial
from statistics import median

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _, pgettext
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.attempt import Attempt
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.data.catalogue import Listed, Search
from huellitas_desktop.services.imports import linking
from huellitas_desktop.services.imports.linking import Proposed
from huellitas_desktop.shop.catalogue.proposals.certainty import Certainty
from huellitas_desktop.shop.catalogue.proposals.for_rows import Proposal
from huellitas_desktop.ui.linking.candidates import Candidates, what_differs
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.work_dialog import WorkDialog
from huellitas_desktop.ui.widgets import dialogs
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import button, card, column, label, row
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType


class Otherwise(Enum):
    NOT_CARRIED = auto()
    NEW = auto()


class LinkingDialog(WorkDialog):
    def __init__(
        self,
        parent: QWidget,
        shop: Shop,
        attempt: Attempt,
        done: Callable[[Recipe], None],
        keep: Callable[[Recipe], None],
    ) -> None:
        """`keep` is given the decisions so far, after each."""
        self._attempt, self._done, self._keep = attempt, done, keep
        self._items: list[Proposal] = []
        self._catalogue: dict[str, Listed] = {}
        self._decided: dict[int, Listed | Otherwise] = {}
        self.lines, self._candidates = Grid(_("Their items"), whole_rows=True), Candidates()
        self._left, self._current = label(look="muted"), label(look="heading")
        self._sure = button("", self._accept_sure, "check-all", "primary")
        self._keys: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Return: self._candidates.take_current,
            Qt.Key.Key_Enter: self._candidates.take_current,
            Qt.Key.Key_X: partial(self._decide, Otherwise.NOT_CARRIED),
            Qt.Key.Key_N: partial(self._decide, Otherwise.NEW),
            Qt.Key.Key_S: self._candidates.search.setFocus,
            Qt.Key.Key_Backspace: self._take_back,
            **{Qt.Key.Key_1 + at: partial(self._candidates.take, at) for at in range(5)},
        }
        actions = (
            button(text, self._keys[key])
            for text, key in (
                (_("It is this one (Enter)"), Qt.Key.Key_Return),
                (_("Search (S)"), Qt.Key.Key_S),
                (_("We don't carry it (X)"), Qt.Key.Key_X),
                (_("Add as new (N)"), Qt.Key.Key_N),
                (_("Take back (Backspace)"), Qt.Key.Key_Backspace),
            )
        )
        side = card(
            column(self._current, self._candidates, row(*actions), grow=self._candidates), 10
        )
        content = column(row(self._sure, self._left, grow=self._left), self.lines, side)
        content.setStretch(1, 5)
        content.setStretch(2, 6)
        super().__init__(parent, shop, _("Link their items to our products"), content, _("Done"))
        self.resize(1180, 700)
        self._sure.hide()
        self.lines.installEventFilter(self)
        self._candidates.grid.installEventFilter(self)
        self.lines.selectionModel().currentRowChanged.connect(self._show_current)
        self._candidates.chosen.connect(self._decide)

        def work(progress: Progress) -> tuple[Proposed, Search]:
            found = linking.propose(shop.workspace, attempt, progress)
            return found, Search(list(found.catalogue.values()))

        self.work(_("Looking in the catalogue"), work, self._show)

    def _show(self, result: tuple[Proposed, Search]) -> None:
        (found, self._candidates.finder), order = result, list(Certainty)
        self._catalogue = found.catalogue
        self._items = sorted(
            (one for one in found.items if one.is_open), key=lambda one: order.index(one.certainty)
        )
        pairs = (
            (one.amount, self._catalogue[one.skus[0]].price)
            for one in found.items
            if one.certainty in order[:2]
        )
        ratios = [Decimal(theirs) / ours for theirs, ours in pairs if theirs and ours]
        self._candidates.usual = median(ratios) if len(ratios) > 2 else None
        headings = [
            *(
                Heading(_("Their code")),
                Heading(_("Their name"), wide=True),
                Heading(
                    _("Cost") if self._attempt.recipe.supplier else _("Their price"), numeric=True
                ),
            ),
            *(
                Heading(pgettext("to a product", "Link")),
                Heading(_("Our product"), wide=True),
                Heading(_("Differs in")),
            ),
        ]
        self.lines.show_pages(headings, len(self._items), self._page)
        self._go_on(-1)
        (self._sure if self._waiting_sure() else self.lines).setFocus()

    def _page(self, rows: slice) -> list[Row]:
        return [self._row(at) for at in range(rows.start, rows.stop)]

    def _row(self, at: int) -> Row:
        item, decided = self._items[at], self._decided.get(at)
        proposed = self._catalogue[item.skus[0]] if item.certainty is not Certainty.NONE else None
        ours = proposed if decided is None else decided if isinstance(decided, Listed) else None
        states: dict[object, Cell] = {
            Certainty.SURE: Cell(_("Sure"), Tone.INFO),
            Certainty.LIKELY: Cell(_("Likely"), Tone.QUESTION),
            Certainty.NONE: Cell(_("None found"), Tone.WARNING),
            Otherwise.NOT_CARRIED: Cell(_("Not carried"), Tone.QUIET),
            Otherwise.NEW: Cell(_("New product"), Tone.CHANGED),
        }
        cells = [
            *(
                Cell(item.code),
                Cell(item.name),
                Cell(display.shown(item.amount or "", FieldType.MONEY)),
            ),
            states.get(decided or item.certainty, Cell(_("Linked"), Tone.GOOD)),
            Cell(ours.full_name if ours else "", faint=decided is None),
            what_differs(item.name, item.amount, ours, self._candidates.usual)
            if ours
            else Cell(""),
        ]
        return Row("", cells)

    def _show_current(self) -> None:
        if (at := self.lines.currentIndex().row()) >= 0:
            item = self._items[at]
            self._current.setText(
                _("Which of our products is “{name}”?").format(name=item.name or item.code)
            )
            self._candidates.offer(
                item.name, item.amount, [self._catalogue[sku] for sku in item.skus]
            )

    def _waiting_sure(self) -> list[int]:
        return [
            at
            for at, one in enumerate(self._items)
            if one.certainty is Certainty.SURE and at not in self._decided
        ]

    def _accept_sure(self) -> None:
        self._decided |= {
            at: self._catalogue[self._items[at].skus[0]] for at in self._waiting_sure()
        }
        self._go_on(-1)

    def _decide(self, decision: Listed | Otherwise) -> None:
        if (at := self.lines.currentIndex().row()) >= 0:
            self._decided[at] = decision
            self._go_on(at)

    def _take_back(self) -> None:
        """The decision on this line or, if it has none, the last one."""
        at = self.lines.currentIndex().row()
        at = at if at in self._decided else next(reversed(self._decided), at)
        self._decided.pop(at, None)
        self._go_on(at - 1)

    def _go_on(self, after: int) -> None:
        waiting, sure = (
            [at for at in range(len(self._items)) if at not in self._decided],
            len(self._waiting_sure()),
        )
        self._sure.setText(_("Accept the sure ones ({count})").format(count=display.number(sure)))
        self._sure.setVisible(bool(sure))
        text = _("Still to decide: {count}. Those left undecided are asked about next time.")
        self._left.setText(
            text.format(count=display.number(len(waiting))) if waiting else _("All are decided.")
        )
        assert self._attempt.kind is not None
        self._keep(self._recipe(with_new=not self._attempt.kind.has_lines))
        self.lines.rows.forget_pages()
        self.lines.go_to(
            next((at for at in (*waiting, *waiting) if at > after), next(iter(waiting), after))
        )
        self._show_current()
        (self.lines if waiting else self.action).setFocus()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if action := self._keys.get(event.key()):
            if not event.isAutoRepeat():  # a key held down must not link a whole list
                action()
        return action is not None

    def _recipe(self, *, with_new: bool) -> Recipe:
        recipe, decided = self._attempt.recipe, self._decided.items()
        refused, new = (
            [self._items[at].alias for at, one in decided if one is way] for way in Otherwise
        )
        links = {self._items[at].alias: one.sku for at, one in decided if isinstance(one, Listed)}
        return replace(
            recipe,
            links={**recipe.links, **links},
            not_carried=(*recipe.not_carried, *refused),
            picked=(*recipe.picked, *new) if with_new else recipe.picked,
        )

    def submit(self) -> None:
        assert self._attempt.kind is not None
        new = [self._items[at] for at, one in self._decided.items() if one is Otherwise.NEW]
        if new and self._attempt.kind.has_lines:
            work = partial(linking.add_as_products, self.shop.workspace, new)
            self.work(_("Saving"), work, lambda _none: self._finish(added=True), writes=True)
        else:
            self._finish(added=False)

    def _finish(self, *, added: bool) -> None:
        recipe, self._decided = self._recipe(with_new=True), {}
        self.accept()
        if added:
            self.shop.data_changed.emit()
        self._done(recipe)

    def reject(self) -> None:
        if not self._decided or dialogs.confirm(
            self, _("Drop the links that you have just decided?")
        ):
            self._keep(self._attempt.recipe)
            super().reject()
