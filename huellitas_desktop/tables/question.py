"""What is asked when a file can be read in more than one way."""

from dataclasses import dataclass
from enum import IntEnum

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.importing.recipe.recipe import Answer


class Topic(IntEnum):
    FILE = 0
    COLUMNS = 1
    VALUES = 2
    LOAD = 3


@dataclass(frozen=True)
class Conclusion:
    """Something settled without asking, and why."""

    topic: Topic
    text: Message


@dataclass(frozen=True)
class Choice:
    label: Message
    answer: Answer
    readings: tuple[str, ...] = ()
    """What the file's own values become under this choice."""


@dataclass(frozen=True)
class Blank:
    """A choice for which the user types the answer's value."""

    label: Message
    answer: Answer
    type: FieldType = FieldType.TEXT
    prompt: str = N_("Type it here")


@dataclass(frozen=True)
class Question:
    code: str
    topic: Topic
    text: Message
    choices: tuple[Choice, ...] = ()
    options: str = ""
    """Command-line options that answer it, where the answer is not one of a few choices."""
    blank: Blank | None = None

    def for_command_line(self) -> str:
        lines = [str(self.text)]
        for choice in self.choices:
            example = f" ({choice.readings[0]})" if choice.readings else ""
            lines.append(f"  {choice.answer}    {choice.label}{example}")
        if self.options:
            lines.append("  " + _("Answer with: {options}").format(options=self.options))
        return "\n".join(lines)


class Asked(Refusal):
    """The wizard shows the question; unattended, it is a refusal."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.code, question.text)
        self.question = question

    def __str__(self) -> str:
        return self.question.for_command_line()
