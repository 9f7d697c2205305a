"""Step 1: the file as it lies, what was concluded about it, and the way to say otherwise."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QSpinBox

from huellitas_desktop.base.i18n import _
from huellitas_desktop.importing.answers import NO_HEADER, NO_RECIPE
from huellitas_desktop.importing.attempt import Attempt
from huellitas_desktop.importing.locate.notes import SEPARATOR_NAMES
from huellitas_desktop.importing.locate.questions import ENCODINGS
from huellitas_desktop.services.imports.previews import Preview
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.tables.question import Answer, Topic
from huellitas_desktop.tables.table import Table
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import (
    Notice,
    Picker,
    card,
    column,
    form,
    label,
    row,
    scrolling,
)
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.ui.wizard.step import SIDE_WIDTH, Step, show_conclusions


class FileStep(Step):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self._pickers = {
            setting: Picker(title, partial(self._chosen, setting))
            for setting, title in (
                ("name", _("Recipe")),
                ("kind", _("It holds")),
                ("sheet", _("Sheet")),
                ("separator", _("Separator")),
                ("encoding", _("Encoding")),
            )
        }
        self._header = QSpinBox()
        self._header.setSpecialValueText(_("No header"))
        self._header.setKeyboardTracking(False)
        self._header.valueChanged.connect(lambda line: draft.answer(Answer("header_row", line)))
        controls = [(picker.accessibleName(), picker) for picker in self._pickers.values()]
        self._supplier, self._offer_starter = QLineEdit(), Notice()
        self._supplier.setPlaceholderText(_("None: it is our catalogue"))
        self._supplier.editingFinished.connect(self._supplier_typed)
        header, supplier = (_("Header on line"), self._header), (_("Supplier"), self._supplier)
        self._form = form(*controls[:2], supplier, controls[2], header, *controls[3:])
        self._conclusions = column(spacing=6)
        heading = label(_("How the file is read"), "heading")
        side = card(
            column(scrolling(column(heading, self._form, self._conclusions, None, spacing=12)))
        )
        side.setFixedWidth(SIDE_WIDTH)
        self.grid = Grid(_("The file's lines"))
        main = column(self._offer_starter, self.grid, grow=self.grid)
        self.setLayout(row(side, main, spacing=12, grow=main))

    def _chosen(self, setting: str) -> None:
        self.draft.answer(Answer(setting, self._pickers[setting].value))

    def _supplier_typed(self) -> None:
        if self._supplier.text().strip() != (self.draft.recipe.supplier or ""):
            self.draft.answer(Answer("supplier", self._supplier.text().strip()))

    def _show_recipes(self, attempt: Attempt) -> None:
        recipe = attempt.recipe
        names = {saved.name: saved for saved in reversed(attempt.recipes)}
        titles = [(saved.title, name) for name, saved in reversed(names.items())]
        self._offer("name", [(_("None"), NO_RECIPE), *titles], recipe.name or NO_RECIPE, True)
        self._offer_starter.hide()
        if starter := next(
            (s.name for s in attempt.fitting if s.is_starter and not recipe.name), None
        ):
            text = _("There is a starter recipe for these headers: {name}.").format(name=_(starter))
            self._offer_starter.say(
                Tone.INFO, text, (_("Use it"), partial(self.draft.answer, Answer("name", starter)))
            )
        self._supplier.setText(recipe.supplier or "")
        self._form.setRowVisible(
            self._supplier,
            bool(attempt.profile and attempt.profile.takes_lists)
            and not (attempt.question and attempt.question.blank),
        )

    def show_preview(self, preview: Preview) -> None:
        attempt, recipe = preview.attempt, preview.attempt.recipe
        document, table = attempt.document, attempt.table
        self._show_recipes(attempt)
        kinds = [(kind.label, kind.name) for kind in KINDS.values()]
        self._offer("kind", kinds, attempt.kind.name if attempt.kind else recipe.kind, True)
        sheets = [(sheet.name, sheet.name) for sheet in document.sheets] if document else []
        undecided = table is None or (attempt.question and attempt.question.code == "which-sheet")
        sheet = recipe.sheet if undecided or table is None else table.sheet.name
        self._offer("sheet", sheets, sheet, len(sheets) > 1)
        separators = [(_(name).capitalize(), mark) for mark, name in SEPARATOR_NAMES.items()]
        separator = document.separator if document else recipe.separator
        self._offer("separator", separators, separator, separator is not None)
        encodings = [(_(title), name) for name, title in ENCODINGS.items()]
        encoding = document.encoding if document else recipe.encoding
        self._offer("encoding", encodings, encoding, document is None or encoding is not None)

        self._header.blockSignals(True)
        self._header.setRange(NO_HEADER, 9999)
        self._header.setValue(
            recipe.header_row or NO_HEADER if table is None else table.header_line
        )
        self._header.blockSignals(False)
        self._form.setRowVisible(self._header, bool(document and not document.sheets[0].keyed))
        show_conclusions(self._conclusions, preview, Topic.FILE, Topic.VALUES)
        if table is not None:
            self._show_sheet(table)
        else:
            self.grid.show_rows([], [])

    def _offer(self, setting: str, options: list[Any], current: str | None, wanted: bool) -> None:
        if current not in [value for _title, value in options]:
            options = [(current or _("Choose…"), current), *options]
        self._form.setRowVisible(self._pickers[setting].offer(options, current), wanted)

    def _show_sheet(self, table: Table) -> None:
        cells = table.sheet.cells

        def fetch(rows: slice) -> list[Row]:
            lines = cells.index[rows].to_numpy()
            is_row = table.cells.index.get_indexer(cells.index[rows]) >= 0
            page = []
            for line, texts, counts in zip(lines, cells.iloc[rows].to_numpy(), is_row, strict=True):
                tone = Tone.GOOD if line == table.header_line else None
                shown = [
                    Cell(text, tone if text else None, faint=not counts and not tone)
                    for text in texts
                ]
                page.append(Row(str(line or ""), shown))
            return page

        headings = [
            Heading(_("Column {number}").format(number=at + 1)) for at in range(cells.shape[1])
        ]
        self.grid.show_pages(headings, len(cells), fetch)
