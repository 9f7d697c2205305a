"""Correcting, deleting, merging and discontinuing stored rows, each reviewed before it is done."""

from collections.abc import Callable
from functools import partial

import pandas as pd
from PySide6.QtWidgets import QLineEdit, QWidget

from huellitas_desktop.values import display
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values.numbers import written
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.values.typed_numbers import unmistakable
from huellitas_desktop.shop.parts.read_specs import COUNT
from huellitas_desktop.shop.parts.read_specs import RAW
from huellitas_desktop.services.data import by_hand
from huellitas_desktop.services.data.by_hand import Request
from huellitas_desktop.ui.widgets.dialogs import FormDialog
from huellitas_desktop.ui.shared.shop import Shop
from huellitas_desktop.ui.shared.states import in_words
from huellitas_desktop.ui.widgets.theme import Tone
from huellitas_desktop.ui.widgets.value_editor import ValueEditor
from huellitas_desktop.ui.widgets.pieces import Picker
from huellitas_desktop.ui.widgets.pieces import caption
from huellitas_desktop.ui.widgets.pieces import column
from huellitas_desktop.ui.widgets.pieces import form
from huellitas_desktop.ui.widgets.pieces import label
from huellitas_desktop.ui.widgets.pieces import row
from huellitas_desktop.ui.wizard.draft import Draft
from huellitas_desktop.ui.wizard.question_panel import QuestionPanel
from huellitas_desktop.ui.wizard.review_step import ReviewStep
from huellitas_desktop.ui.wizard.review_step import effect_of

Prepare = Callable[[Progress], Request]


class ReviewDialog(FormDialog):
    def __init__(self, parent: QWidget, shop: Shop, title: str, prepare: Prepare) -> None:
        super().__init__(parent, title, content := column(), _("Checking…"), on_enter=False)
        self._draft = Draft(shop, self)
        self._question, self._review = (
            QuestionPanel(self._draft),
            ReviewStep(self._draft, with_options=False),
        )
        content.addWidget(self._question)
        content.addWidget(self._review, 1)
        self.resize(1000, 540)
        self.action.setEnabled(False)
        self._draft.changed.connect(self._follow)
        shop.tasks.start(
            "amendment",
            _("Checking"),
            prepare,
            lambda request: self._draft.start(*request),
            lambda error: self.notice.say(Tone.BAD, in_words(error)),
        )

    def _follow(self) -> None:
        draft = self._draft
        if draft.is_loaded:
            self.accept()
            return
        attempt = draft.preview and draft.preview.attempt
        plan = attempt.plan if attempt else None
        self._review.catch_up()
        self._question.ask(attempt.question if attempt else None)
        self.notice.hide()
        error = draft.error or (attempt.obstacle if attempt and not attempt.question else None)
        if error or draft.run:
            self.notice.say(Tone.BAD, in_words(error) if error else draft.run and draft.run.message)
        elif draft.overtaken:
            self.notice.say(Tone.WARNING, _("The stored data has just changed. Check it again."))
        self.action.setText(
            caption(effect_of(plan) if plan else _("Apply") if attempt else _("Checking…"))
        )
        self.action.setEnabled(bool(plan and draft.is_current and not plan.all_held))

    def submit(self) -> None:
        self._draft.load()

    def reject(self) -> None:
        if self._draft.loading:  # it closes once the load has stopped or ended
            self._draft.shop.tasks.cancel_all()
            return
        self._draft.shop.tasks.forget("amendment")
        self._draft.changed.disconnect(self._follow)
        self._draft.start(None)
        super().reject()


class _FirstDialog(FormDialog):
    """Stays under its review, so that a held change can be put right."""

    def review(self, shop: Shop, prepare: Prepare) -> None:
        dialog = ReviewDialog(self, shop, self.windowTitle(), prepare)
        dialog.accepted.connect(self.accept)
        dialog.open()


class CorrectDialog(_FirstDialog):
    def __init__(
        self, parent: QWidget, shop: Shop, kind: Schema, key: str, stored: pd.DataFrame
    ) -> None:
        self._shop, self._kind, self._key = shop, kind, key
        self._boxes: dict[Field, QLineEdit | ValueEditor] = {}
        for field in (field for field in kind.fields if field.name not in (RAW, COUNT)):
            text = str(written(stored[field.name], field.type).iloc[0])
            if field.type is FieldType.YES_NO:
                editor = self._boxes[field] = ValueEditor(str(field.label))
                editor.edit(field.type, text)
            else:
                box = self._boxes[field] = QLineEdit(
                    display.as_typed(text) if field.type.is_number else text
                )
                box.setCursorPosition(0)
                box.setMinimumWidth(240)
                box.setPlaceholderText(_("year-month-day") if field.type is FieldType.DATE else "")
        self._before = {field: box.text() for field, box in self._boxes.items()}
        rows = [(str(field.label), box) for field, box in self._boxes.items()]
        half = (len(rows) + 1) // 2
        super().__init__(
            parent,
            _("Correct the row"),
            row(form(*rows[:half]), form(*rows[half:]), spacing=24),
            _("Review"),
        )

    def submit(self) -> None:
        changed = {f: box.text() for f, box in self._boxes.items() if box.text() != self._before[f]}
        if not changed:
            self.notice.say(Tone.INFO, _("Nothing has been changed yet."))
            return
        try:
            typed = {field.name: unmistakable(text, field.type) for field, text in changed.items()}
        except Refusal as refusal:
            self.notice.say(Tone.WARNING, refusal)
            return
        self.review(
            self._shop, partial(by_hand.correct, self._shop.workspace, self._kind, self._key, typed)
        )


class MergeDialog(_FirstDialog):
    def __init__(self, parent: QWidget, shop: Shop, keys: list[str], stored: pd.DataFrame) -> None:
        self._shop, self._keys = shop, keys
        names = (
            " · ".join(filter(None, parts))
            for parts in stored[["sku", "name", "variant"]].to_numpy()
        )
        self._kept = Picker(_("Keep")).offer(list(zip(names, keys, strict=True)))
        about = _(
            "It takes what it lacks from the others, and their stock. Their codes will find it."
        )
        content = column(form((_("Keep"), self._kept)), label(about, "muted"))
        super().__init__(parent, _("Merge products"), content, _("Review"))

    def submit(self) -> None:
        keys = sorted(self._keys, key=lambda key: key != self._kept.value)
        self.review(self._shop, partial(by_hand.merge, self._shop.workspace, keys))
