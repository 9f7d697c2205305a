"""A plan's problems, grouped by cause, each with what can be done about it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QListWidgetItem, QWidget

from huellitas_desktop.base.i18n import _, ngettext
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.services.imports.previews import Preview, ProblemGroup
from huellitas_desktop.services.imports.remedies import remedies_for
from huellitas_desktop.tables.problem import SEVERITY_TITLES
from huellitas_desktop.ui.shared.cells import SEVERITY_TONES
from huellitas_desktop.ui.widgets.pieces import button, column, label, refill, wrapping_list
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.values import display


class ProblemsPanel(QWidget):
    selected = Signal(object)
    """A `ProblemGroup`."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._groups: list[ProblemGroup] = []
        self._plan: Plan | None = None
        self.list = wrapping_list(_("Problems"))
        self.list.currentRowChanged.connect(self._select)
        self._explanation, self._remedies = label(look="muted"), column(spacing=4)
        self.setLayout(column(self.list, self._explanation, self._remedies, grow=self.list))

    def show_preview(self, preview: Preview) -> None:
        with QSignalBlocker(self.list):  # or it would select each old problem as it goes
            self.list.clear()
        self._groups, self._plan = preview.groups, preview.attempt.plan
        for group in self._groups:
            assert self._plan is not None
            title, severity = _(group.cause.title), group.cause.severity
            if group.field:
                title = f"{self._plan.kind[group.field].label}: {title}"
            rows = ngettext("{count} row", "{count} rows", len(group.rows))
            count = rows.format(count=display.number(len(group.rows)))
            text = f"{title}\n{_(SEVERITY_TITLES[severity])} · {count}"
            self.list.addItem(QListWidgetItem(SEVERITY_TONES[severity].icon, text))
        self._select(-1)

    def show_group(self, like: ProblemGroup) -> bool:
        """Selects the group with the same cause, if there still is one."""
        causes = [(group.cause, group.field) for group in self._groups]
        if (like.cause, like.field) in causes:
            self.list.setCurrentRow(causes.index((like.cause, like.field)))
        return (like.cause, like.field) in causes

    def _select(self, position: int) -> None:
        refill(self._remedies)
        if position < 0 or self._plan is None:
            text = (
                _("Choose a problem to see its rows.") if self._groups else _("No problems found.")
            )
            self._explanation.setText(text if self._plan else "")
            return
        group, batch = self._groups[position], self._plan.batch
        finding = group.findings[0]
        examples = list(batch.problems(finding, finding.rows[:200]))
        self._explanation.setText(examples[0].describe(batch.kind))
        remedies = remedies_for(group, batch, examples, self._draft.recipe)
        refill(
            self._remedies,
            *(button(title, partial(self._draft.revise, recipe)) for title, recipe in remedies),
        )
        self.selected.emit(group)
