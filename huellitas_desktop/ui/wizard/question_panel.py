"""One plain question, with its readings side by side."""

from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout

from huellitas_desktop.core.question import Question
from huellitas_desktop.core.text import shorten
from huellitas_desktop.ui.theme import Tone
from huellitas_desktop.ui.widgets import button, card, column, label, picture, refill, row
from huellitas_desktop.ui.wizard.draft import Draft

_SIDE_BY_SIDE = 4


class QuestionPanel(QFrame):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._question: Question | None = None
        self.setProperty("tone", Tone.QUESTION.name)
        self.text, self._choices = label(look="heading"), column()
        heading = row(picture(Tone.QUESTION.icon, 22), self.text, spacing=10, grow=self.text)
        layout = column(heading, self._choices)
        layout.setContentsMargins(12, 10, 12, 10)
        self.setLayout(layout)
        self.hide()

    def ask(self, question: Question | None) -> None:
        self.setVisible(question is not None)
        if question is None or question is self._question:
            return
        self._question = question
        self.text.setText(str(question.text))
        # A long list, such as a year of sheets, leaves no room for readings.
        with_readings = len(question.choices) <= _SIDE_BY_SIDE
        across = _SIDE_BY_SIDE if with_readings else 6
        grid = QGridLayout()
        for at, choice in enumerate(question.choices[: across * 3]):
            text = shorten(str(choice.label), 40 if with_readings else 20)
            take = button(text, partial(self._draft.answer, choice.answer))
            readings = label("\n".join(choice.readings))
            part = card(column(readings, None, take, spacing=6), 10) if with_readings else take
            grid.addWidget(part, *divmod(at, across))
            grid.setColumnStretch(at % across, 1)
        refill(self._choices, *([grid] if question.choices else []))
