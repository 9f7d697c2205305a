"""The user's answers about how to read and load a file."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import Any

RECIPE_VERSION = 1
NO_HEADER = 0
NO_COLUMN = ""


class Repeats(StrEnum):
    FIRST = "first"
    LAST = "last"
    ALL = "all"


class Only(StrEnum):
    ADD = "add"
    UPDATE = "update"


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class Quotes(StrEnum):
    MULTILINE = "multiline"
    SINGLE_LINE = "single-line"


@dataclass(frozen=True)
class Answer:
    """One setting of a recipe, as a button in the wizard and as a command-line option alike."""

    setting: str
    value: Any
    field: str | None = None

    def __str__(self) -> str:
        option = {"columns": "map", "constants": "set", "empty_words": "empty"}.get(
            self.setting, self.setting.replace("_", "-")
        )
        if self.value is True:
            return f"--{option}"
        value = "none" if self.setting == "header_row" and not self.value else str(self.value)
        return f"--{option} {shlex.quote(f'{self.field}={value}' if self.field else value)}"


@dataclass(frozen=True)
class Recipe:
    """None, wherever it is allowed, means "work it out from the file, or ask"."""

    kind: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    quotes: Quotes | None = None
    decimal: str | None = None
    date_order: DateOrder | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """Field to header, to `#N`, or to `NO_COLUMN`."""
    constants: Mapping[str, str] = field(default_factory=dict)
    """Field to the one value that every row takes."""
    empty_words: tuple[str, ...] = ()
    repeats: Repeats | None = None
    only: Only | None = None
    clear_empty: bool = False
    keep_all_lines: bool = False
    allow_renames: bool = False

    def answered(self, answer: Answer) -> "Recipe":
        if answer.field:
            recipe = self.without(answer.field)
            both = {**getattr(recipe, answer.setting), answer.field: answer.value}
            return replace(recipe, **{answer.setting: both})  # type: ignore[arg-type]
        if answer.setting == "empty_words":
            return replace(self, empty_words=(*self.empty_words, answer.value))
        return replace(self, **{answer.setting: answer.value})

    def without(self, name: str) -> "Recipe":
        """Forgets where a field's values come from."""
        return replace(
            self,
            columns={key: value for key, value in self.columns.items() if key != name},
            constants={key: value for key, value in self.constants.items() if key != name},
        )

    def to_json(self) -> dict[str, Any]:
        return {"version": RECIPE_VERSION, **asdict(self)}
