"""Step 3: the rows as cleaned, what each rule did, what is wrong, and how prices are spread."""

import numpy as np
from PySide6.QtWidgets import QListWidgetItem, QTabWidget

from huellitas_desktop.core import formats
from huellitas_desktop.core.columns import Integers
from huellitas_desktop.core.i18n import _, ngettext
from huellitas_desktop.core.rule import Rule
from huellitas_desktop.services.previews import Preview, ProblemGroup
from huellitas_desktop.ui.price_chart import PriceChart
from huellitas_desktop.ui.theme import Tone
from huellitas_desktop.ui.widgets import (
    button,
    card,
    column,
    label,
    panel,
    row,
    stacked,
    wrapping_list,
)
from huellitas_desktop.ui.wizard.answers_panel import AnswersPanel
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.ui.wizard.plan_grid import PlanGrid, problems_at
from huellitas_desktop.ui.wizard.problems_panel import ProblemsPanel
from huellitas_desktop.ui.wizard.raw_rows import show_raw_rows
from huellitas_desktop.ui.wizard.step import SIDE_WIDTH, Step


class CleanStep(Step):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._rules_shown: list[tuple[Rule, Integers]] = []
        self.problems, self._answers = ProblemsPanel(draft), AnswersPanel(draft)
        self.problems.selected.connect(self._show_group)
        self.rules = wrapping_list(_("Rules"))
        self.rules.currentRowChanged.connect(self._show_rule)
        self._tabs = QTabWidget()
        self._tabs.addTab(self.problems, _("Problems"))
        self._tabs.addTab(self.rules, _("Rules"))
        self._tabs.addTab(self._answers, _("Reading"))
        side = card(column(self._tabs), 10)
        side.setFixedWidth(SIDE_WIDTH)

        self.grid, self.chart = PlanGrid(_("Cleaned rows")), PriceChart()
        self.grid.selectionModel().currentChanged.connect(self._explain_current)
        self.chart.outlier_clicked.connect(self._go_to_line)
        self._caption = label(look="muted")
        self._all = button(_("Show all rows"), self._show_all)
        policy = self._all.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._all.setSizePolicy(policy)
        rows = panel(
            column(
                row(self._caption, self._all, grow=self._caption),
                self.grid,
                spacing=4,
                grow=self.grid,
            )
        )
        main = stacked(rows, self.chart)
        self.setLayout(row(side, main, spacing=12, grow=main))

    def show_preview(self, preview: Preview) -> None:
        self.problems.show_preview(preview)
        self._answers.show_preview(preview)
        self.chart.show_spreads(preview.spreads)
        self._tabs.setTabText(0, f"{_('Problems')} ({len(preview.groups)})")
        self.rules.clear()
        self._rules_shown = sorted(preview.changed_by, key=lambda pair: not len(pair[1]))
        for rule, rows in self._rules_shown:
            assert preview.study.kind is not None
            changed = ngettext("{count} row changed", "{count} rows changed", len(rows))
            text = str(rule.sentence(preview.study.kind))
            if len(rows):
                text += "\n" + changed.format(count=formats.number(len(rows)))
            self.rules.addItem(
                QListWidgetItem((Tone.CHANGED if len(rows) else Tone.QUIET).icon, text)
            )
        if preview.study.plan and self._tabs.currentIndex() < 2:
            self._tabs.setCurrentIndex(0 if preview.groups else 1)
        self._show_all()

    def _show_all(self) -> None:
        assert self._shown is not None
        self._all.hide()
        for chosen in (self.problems.list, self.rules):
            chosen.setCurrentRow(-1)
        if self._shown.study.plan is None:
            self._caption.setText(_("The rows as they are in the file"))
            show_raw_rows(self.grid, self._shown)
        else:
            self.grid.show_plan(self._shown)
            self._describe_rows()

    def _describe_rows(self) -> None:
        count = len(self.grid.positions)
        sentence = ngettext("{count} row, as cleaned", "{count} rows, as cleaned", count)
        self._caption.setText(sentence.format(count=formats.number(count)))

    def _show_some(self, rows: Integers, field: str | None, rule: Rule | None = None) -> None:
        assert self._shown is not None
        self.grid.show_plan(self._shown, rows, rule=rule)
        self._describe_rows()
        self._all.show()
        self.grid.go_to(0, self.grid.column_of(field))

    def _show_group(self, group: ProblemGroup) -> None:
        self.rules.setCurrentRow(-1)
        self._show_some(group.rows, group.field)

    def _show_rule(self, position: int) -> None:
        if position >= 0 and self._shown and self._shown.study.plan:
            rule, rows = self._rules_shown[position]
            fields = (e.field for e in self._shown.study.plan.batch.effects if e.rule is rule)
            self.problems.list.setCurrentRow(-1)
            self._show_some(rows, next(fields, None), rule)

    def _go_to_line(self, line: int) -> None:
        if self._shown and (plan := self._shown.study.plan) and self.chart.spread:
            self._show_all()
            position = int(np.searchsorted(plan.batch.lines, line))
            self.grid.go_to(position, self.grid.column_of(self.chart.spread.field))
            self.grid.setFocus()

    def _explain_current(self) -> None:
        """Puts the current row's problems into words, since a tooltip needs a mouse."""
        position = self.grid.currentIndex().row()
        if self._shown and (plan := self._shown.study.plan) and position >= 0:
            found = problems_at(plan, self.grid.positions[position : position + 1])
            if problems := next(iter(found.values()), None):
                self._caption.setText(problems[-1].describe(plan.kind))
            else:
                self._describe_rows()
