"""What publishing would do to the web shop, before it is done."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QSpinBox, QTabWidget, QWidget

from huellitas_desktop.values import display
from huellitas_desktop.base.address import Server
from huellitas_desktop.base.i18n import _
from huellitas_desktop.importing.plan import Outcome
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.publishing.webshop.publication import MOST_IN_STOCK
from huellitas_desktop.publishing.webshop.publication import Choices
from huellitas_desktop.publishing.webshop.publication import Entry
from huellitas_desktop.publishing.webshop.publication import Publication
from huellitas_desktop.tables.question import Asked
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.tables.run import Run
from huellitas_desktop.tables.run import Status
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.kinds import WEB_SHOP
from huellitas_desktop.services.automation import destinations
from huellitas_desktop.services.automation import publishing
from huellitas_desktop.ui.shared.cells import SEVERITY_TONES
from huellitas_desktop.ui.shared.cells import change_headings
from huellitas_desktop.ui.shared.cells import change_row
from huellitas_desktop.ui.shared.counts import CountTiles
from huellitas_desktop.ui.shared.counts import effect_sentence
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid import show_counted
from huellitas_desktop.ui.widgets.grid_model import Cell
from huellitas_desktop.ui.widgets.grid_model import Heading
from huellitas_desktop.ui.widgets.grid_model import Row
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.widgets.pieces import Notice
from huellitas_desktop.ui.widgets.pieces import button
from huellitas_desktop.ui.widgets.pieces import column
from huellitas_desktop.ui.widgets.pieces import panel
from huellitas_desktop.ui.widgets.pieces import refill
from huellitas_desktop.ui.widgets.pieces import row
from huellitas_desktop.ui.shared.work_dialog import WorkDialog

_REMEDIES_ACROSS = 2


class PublishDialog(WorkDialog):
    def __init__(
        self,
        parent: QWidget,
        shop: Shop,
        address: Server,
        choices: Choices,
        done: Callable[[Run, Choices], None],
    ) -> None:
        self._address, self._choices, self._done = address, choices, done
        self._plan: Publication | None = None
        self._tiles, self._remarks, self._tabs, self._remedies = (
            CountTiles(),
            Notice(),
            QTabWidget(),
            row(),
        )
        titles = _("Changes"), _("New rows"), _("Held rows"), _("Notices"), _("Skipped rows")
        self._grids = [Grid(title, whole_rows=True) for title in titles]
        for grid in self._grids:
            self._tabs.addTab(grid, grid.accessibleName())
        self._tabs.hide()
        content = column(self._tiles, self._remarks, self._tabs, self._remedies, grow=self._tabs)
        super().__init__(
            parent, shop, _("Publish to {address}").format(address=address), content, _("Publish")
        )
        self.resize(1080, 600)
        self._look()

    def _look(self, answer: Answer | None = None) -> None:
        if answer:
            self._choices = replace(self._choices, **{answer.setting: answer.value})
        workspace, address, choices = self.shop.workspace, self._address, self._choices

        def work(progress: Progress) -> Publication:
            plan = publishing.preview(workspace, address, choices, progress)
            destinations.save_web_shop(workspace, address, choices.shorten)
            return plan

        self.action.setEnabled(False)
        self.work(_("Comparing with the web shop"), work, self._show)

    def _show(self, plan: Publication) -> None:
        self._plan, changes = plan, plan.changes
        self._tiles.show_counts(plan.counts)
        self._remarks.say(Tone.INFO, " ".join(plan.notes)).setVisible(bool(plan.notes))
        self._grids[0].show_pages(
            change_headings(),
            len(changes),
            lambda part: [change_row(WEB_SHOP, one) for one in changes[part]],
        )
        noticed = [entry for entry in plan.entries if entry.problems and not entry.is_left_out]
        lists = (
            plan.where(Outcome.ADDED),
            plan.where(Outcome.HELD),
            noticed,
            plan.where(Outcome.SKIPPED),
        )
        for grid, entries in zip(self._grids[1:], lists, strict=True):
            _show_entries(grid, entries, is_new=grid is self._grids[1])
        show_counted(self._tabs, [len(changes), *map(len, lists)])
        remedies = dict.fromkeys(
            remedy for problem in plan.problems for remedy in problem.cause.remedies
        )
        offers = QGridLayout()
        for at, (title, answer) in enumerate(remedies):
            offers.addWidget(self._remedy(title, answer), *divmod(at, _REMEDIES_ACROSS))
        refill(self._remedies, offers, None)
        self.action.setText(
            _("Every row is held") if plan.all_held else effect_sentence(plan.counts)
        )
        self.action.setEnabled(not plan.all_held)

    def _remedy(self, title: str, answer: Answer) -> QWidget:
        if answer.setting != "in_stock":
            return button(_(title), partial(self._look, answer))
        units = QSpinBox()
        units.setRange(0, MOST_IN_STOCK)
        units.setValue(answer.value)
        units.setAccessibleName(_("Stock of those with no figure"))
        take = button(
            _("Give this stock to those with no figure"),
            lambda: self._look(replace(answer, value=units.value())),
        )
        return panel(row(units, take, grow=take))

    def stopped(self, error: Exception) -> None:
        super().stopped(error)
        if isinstance(error, Asked):
            choices = (
                (str(one.label), partial(self._look, one.answer)) for one in error.question.choices
            )
            self.notice.say(Tone.QUESTION, error.message, *choices)

    def submit(self) -> None:
        work = partial(
            publishing.publish,
            self.shop.workspace,
            self._address,
            self._choices,
            reviewed=self._plan,
        )
        self.work(_("Publishing"), work, self._published, writes=True)

    def _published(self, run: Run) -> None:
        if run.status is Status.LOADED:
            self._done(run, self._choices)
            self.accept()
        else:
            self.action.setEnabled(False)
            self.notice.say(Tone.BAD, run.message, (_("Look again"), self._look))


def _show_entries(grid: Grid, entries: Sequence[Entry], *, is_new: bool) -> None:
    def as_row(entry: Entry) -> Row:
        cells = [Cell(str(KINDS[entry.kind].label)), Cell(entry.key), Cell(entry.name)]
        if is_new:
            price, stock = entry.values.get("price"), entry.values.get("stock")
            cells.append(Cell("" if price is None else display.money(price)))
            cells.append(Cell("" if stock is None else display.number(stock)))
            return Row("", [*cells, Cell(entry.values.get("category", ""))])
        reasons = " ".join(problem.message(WEB_SHOP) for problem in entry.reported)
        return Row("", [*cells, Cell(reasons, SEVERITY_TONES[entry.reported[0].cause.severity])])

    new = (
        Heading(_("Price"), numeric=True),
        Heading(_("Stock"), numeric=True),
        Heading(_("Category")),
    )
    headings = [
        *map(Heading, (_("Schema"), _("Item"), _("Name"))),
        *(new if is_new else [Heading(_("Reason"), wide=True)]),
    ]
    grid.show_pages(headings, len(entries), lambda part: list(map(as_row, entries[part])))
