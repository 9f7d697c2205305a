"""Step 4: what the load will add, change and hold, old beside new."""

import datetime

import numpy as np
from PySide6.QtWidgets import QCheckBox, QTabWidget

from huellitas_desktop.core import formats, problems
from huellitas_desktop.core.i18n import _, ngettext
from huellitas_desktop.core.plan import Outcome, Plan
from huellitas_desktop.core.problems import Severity
from huellitas_desktop.core.recipe import Answer, Only
from huellitas_desktop.services.previews import Preview
from huellitas_desktop.ui.cells import change_headings, change_row
from huellitas_desktop.ui.counts import CountTiles, totals_sentence
from huellitas_desktop.ui.grid import Grid
from huellitas_desktop.ui.theme import Tone
from huellitas_desktop.ui.widgets import Notice, Picker, column, label, row
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.ui.wizard.plan_grid import PlanGrid
from huellitas_desktop.ui.wizard.step import Step


class ReviewStep(Step):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._tiles, self._remarks, self._totals = CountTiles(), Notice(), label(look="muted")
        self.changes = Grid(_("Changes"), whole_rows=True)
        self._tabs = QTabWidget()
        self._tabs.addTab(self.changes, "")
        self._lists = [
            (PlanGrid(title), title, outcomes)
            for title, outcomes in (
                (_("New rows"), (Outcome.ADDED,)),
                (_("Held rows"), (Outcome.HELD,)),
                (_("Skipped and duplicates"), (Outcome.SKIPPED, Outcome.DUPLICATE)),
                (_("Unchanged"), (Outcome.UNCHANGED,)),
            )
        ]
        for grid, _title, _outcomes in self._lists:
            self._tabs.addTab(grid, "")

        self._only = Picker(
            _("What to load"), lambda: draft.answer(Answer("only", self._only.value))
        ).fit()
        self._count = Picker(_("Stock count"), self._count_chosen).fit()
        self._clear = QCheckBox(_("Empty cells erase stored values"))
        self._clear.clicked.connect(lambda on: draft.answer(Answer("clear_empty", on)))
        options = row(self._only, self._count, self._clear, None, spacing=12)
        parts = self._tiles, self._remarks, self._tabs, self._totals, options
        self.setLayout(column(*parts, grow=self._tabs))

    def show_preview(self, preview: Preview) -> None:
        plan = preview.study.plan
        if plan is None:
            return
        self._tiles.show_counts(plan.counts)
        self._totals.setText(totals_sentence(plan.kind, preview.totals))
        self._show_remarks(preview)
        self._show_options(plan)

        counts = [len(plan.changed_cells[0])]
        self.changes.show_pages(
            change_headings(),
            counts[0],
            lambda rows: [change_row(plan.kind, c) for c in plan.changes(rows)],
        )
        for grid, _title, outcomes in self._lists:
            rows = np.flatnonzero(plan.where(*outcomes))
            grid.show_plan(preview, rows, reasons=outcomes[0] in (Outcome.HELD, Outcome.SKIPPED))
            counts.append(len(rows))
        for at, title in enumerate(
            [_("Changes"), *(title for _grid, title, _outcomes in self._lists)]
        ):
            self._tabs.setTabText(at, f"{title} ({formats.number(counts[at])})")
            self._tabs.setTabVisible(at, bool(counts[at]))
        self._tabs.setCurrentIndex(next(at for at, count in enumerate(counts) if count))

    def _show_remarks(self, preview: Preview) -> None:
        remarks = []
        for group in preview.groups:
            count = len(group.rows)
            if group.cause is problems.NEW_SKU:
                sentence = ngettext(
                    "{count} new product has no code, and gets one",
                    "{count} new products have no code, and each gets one",
                    count,
                )
                remarks.append(sentence.format(count=formats.number(count)))
            elif group.cause.severity is Severity.NOTICE:
                remarks.append(f"{_(group.cause.title)}: {formats.number(count)}")
        self._remarks.say(Tone.WARNING, " · ".join(remarks)).setVisible(bool(remarks))

    def _show_options(self, plan: Plan) -> None:
        recipe = self.draft.recipe
        modes = [
            (_("Add and update"), None),
            (_("Only add"), Only.ADD),
            (_("Only update"), Only.UPDATE),
        ]
        self._only.offer(modes, recipe.only)
        self._clear.setChecked(recipe.clear_empty)
        # A count holds as at the opening of its day, so one made after closing is tomorrow's.
        today = datetime.date.today()
        counts = [
            (_("Not a stock count"), None),
            (_("Stock counted today, before opening"), today.isoformat()),
            (_("Stock counted today, after closing"), (today + datetime.timedelta(1)).isoformat()),
        ]
        day = recipe.constants.get("counted_on")
        self._count.offer(counts, day)
        dated_otherwise = plan.batch.provides("counted_on") and self._count.value is None
        self._count.setVisible(plan.batch.provides("stock") and not dated_otherwise)

    def _count_chosen(self) -> None:
        if self._count.value:
            self.draft.answer(Answer("constants", self._count.value, "counted_on"))
        else:
            self.draft.revise(self.draft.recipe.without("counted_on"))
