"""The Specs view: what became of a parts file's labels, and one click to teach it another."""

from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.services.imports.previews import Preview
from huellitas_desktop.shop.parts.read_specs import COUNT, LabelUse
from huellitas_desktop.shop.parts.specs.labels import read_label
from huellitas_desktop.shop.parts.specs.measures import plain
from huellitas_desktop.shop.parts.specs.units import unit_of
from huellitas_desktop.shop.parts.specs.values import fields_of
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import Picker, button, caption, column, label, row
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.values import display
from huellitas_desktop.values.text import shorten

_OTHER_TARGETS = {
    "dimensions": N_("Length, width and height"),
    "diameter": N_("Diameter"),
    "step_angle": N_("Step angle"),
}


def _targets(kind: Schema) -> dict[str, str]:
    fields = {f.name: str(f.label) for f in kind.fields if f.is_spec and f.name != COUNT}
    return fields | {name: _(title) for name, title in _OTHER_TARGETS.items()}


class SpecsPanel(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._uses: list[LabelUse] = []
        self._titles: dict[str, str] = {}
        self._summary, self._advice = label(look="heading"), label(look="muted")
        self.labels, self.coverage = (
            Grid(_("Labels"), whole_rows=True),
            Grid(_("Coverage"), whole_rows=True),
        )
        self.coverage.setFixedWidth(300)
        self.labels.selectionModel().currentRowChanged.connect(self._show_current)
        self._accept = button("", self._accept_suggestion, look="primary")
        self._meaning = Picker(_("It means"), lambda: self._map(self._meaning.value)).fit()
        self._unit = QLineEdit()
        self._unit.setAccessibleName(_("Its unit"))
        self._unit.setPlaceholderText(_("such as kg·cm"))
        self._unit.setMaximumWidth(130)
        self._unit.editingFinished.connect(self._unit_typed)
        tools = row(
            label(_("It means"), wrap=False),
            self._meaning,
            label(_("Its unit"), wrap=False),
            self._unit,
            self._accept,
            self._advice,
            grow=self._advice,
        )
        left = column(self.labels, tools, grow=self.labels)
        both = row(left, self.coverage, spacing=12, grow=left)
        self.setLayout(column(self._summary, both, grow=both))

    def show_preview(self, preview: Preview) -> None:
        kind, position = preview.attempt.kind, max(self.labels.currentIndex().row(), 0)
        assert kind is not None
        self._titles = _targets(kind)
        self._uses = sorted(
            preview.labels,
            key=lambda use: bool(use.target) and not (use.lacks_unit or use.wrong_unit),
        )
        understood = [use for use in self._uses if use.target]
        fields = {name for use in understood for name in fields_of(use.target or "")}
        sentence = _("Labels: {labels}. Understood: {understood}, which became {fields} fields.")
        self._summary.setText(
            sentence.format(labels=len(self._uses), understood=len(understood), fields=len(fields))
        )
        headings = [
            Heading(_("Label")),
            Heading(_("Rows"), numeric=True),
            Heading(_("Meaning")),
            Heading(_("Sample values")),
        ]
        self.labels.show_pages(
            headings, len(self._uses), lambda rows: list(map(self._as_row, self._uses[rows]))
        )
        self.labels.go_to(min(position, len(self._uses) - 1))

        total = sum(preview.field_quality.get("name", (0, 0, 0)))
        filled = {
            f: preview.field_quality.get(f.name, (0,))[0]
            for f in kind.fields
            if f.name in self._titles
        }
        share = _("{count} of {total}")
        self.coverage.show_rows(
            [Heading(_("Field")), Heading(_("Filled"), numeric=True)],
            [
                Row(
                    "",
                    [
                        Cell(str(field.label), faint=not count),
                        Cell(
                            share.format(count=display.number(count), total=display.number(total)),
                            faint=not count,
                        ),
                    ],
                )
                for field, count in filled.items()
            ],
        )
        self._show_current()

    def _as_row(self, use: LabelUse) -> Row:
        if use.target:
            title = self._titles.get(use.target) or self._titles[fields_of(use.target)[0]]
            meaning = Cell(title, Tone.GOOD)
            if use.lacks_unit:
                meaning = Cell(_("{field}: no unit").format(field=title), Tone.WARNING)
            elif use.wrong_unit:
                meaning = Cell(_("{field}: wrong kind of unit").format(field=title), Tone.WARNING)
        elif likely := use.suggested:
            meaning = Cell(_("Perhaps {field}").format(field=self._titles[likely]), Tone.QUESTION)
        else:
            meaning = Cell(_("Not understood; kept raw"), Tone.QUIET)
        samples = "  ·  ".join(shorten(text, 30) for text in use.samples)
        return Row("", [Cell(use.label), Cell(display.number(use.rows)), meaning, Cell(samples)])

    @property
    def _current(self) -> LabelUse | None:
        at = self.labels.currentIndex().row()
        return self._uses[at] if 0 <= at < len(self._uses) else None

    def _given(self, setting: str) -> list[str]:
        """The labels under which the recipe has an answer about the current one."""
        key = read_label(self._current.label).key if self._current else None
        return [
            text for text in getattr(self._draft.recipe, setting) if read_label(text).key == key
        ]

    def _show_current(self) -> None:
        use = self._current
        likely = use.suggested if use else None
        target = use.target if use and use.target else ""
        options = [
            (_("Nothing: keep it raw"), ""),
            *((title, name) for name, title in self._titles.items()),
        ]
        self._meaning.offer(options, target if target in self._titles else fields_of(target)[0])
        self._accept.setText(
            caption(_("It is {field}").format(field=self._titles.get(likely or "")))
        )
        self._accept.setVisible(bool(likely))
        self._unit.setText(
            "".join(self._draft.recipe.units[text] for text in self._given("units")[:1])
        )
        self._unit.setEnabled(bool(target))
        self._meaning.setEnabled(use is not None)
        self._advice.clear()

    def _accept_suggestion(self) -> None:
        if self._current:
            self._map(self._current.suggested or "")

    def _map(self, target: str) -> None:
        self._set("labels", target)

    def _unit_typed(self) -> None:
        text = self._unit.text().strip()
        if text and not unit_of(plain(text)):
            self._advice.setText(_("That unit is not known."))
        else:
            self._set("units", text or None)

    def _set(self, setting: str, value: str | None) -> None:
        if self._current:
            recipe, old = self._draft.recipe, self._given(setting)
            answers = {
                text: given for text, given in getattr(recipe, setting).items() if text not in old
            }
            answers |= {} if value is None else {self._current.label: value}
            self._draft.revise(replace(recipe, **{setting: answers}))  # type: ignore[arg-type]
