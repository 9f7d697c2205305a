"""A rule's options, declared once: its form, its JSON and its reference entry come from these."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import plain_number

COLUMN = "@"
"""Before a header, in a `SOURCE`: a column of the file that need feed no field."""
WORDS = (FieldType.TEXT, FieldType.CODE)
NUMBERS = (FieldType.MONEY, FieldType.QUANTITY)


class Input(Enum):
    FIELD = "a field"
    SOURCE = "a field, or @Header"
    SOURCES = "a list of fields or @Headers"
    TEXT = "text"
    NUMBER = "a number, as text"
    CHOICE = "one of"
    SWITCH = "true or false"
    LIST = "a list of texts"
    TABLE = "a list of rows"


@dataclass(frozen=True)
class Option:
    title: str
    input: Input
    types: tuple[FieldType, ...] = tuple(FieldType)
    """The types of field that it may name."""
    choices: Mapping[str, str] = dataclasses.field(default_factory=dict)
    headings: tuple[tuple[str, Input], ...] = ()
    """A table's columns."""
    optional: bool = False
    last: bool = False
    """In the form it follows the options that subclasses add."""
    only_with: tuple[str, str] | None = None
    """Another option, and the choice of it under which this one matters."""

    def fields(self, kind: Schema) -> list[str]:
        return [field.name for field in kind.of_type(*self.types)]

    def complaint(self, value: Any, kind: Schema) -> Message | None:
        if self.input is Input.SWITCH:
            fits = isinstance(value, bool)
        elif value in ("", ()):
            missing = Message(N_("Fill in “{option}”."), option=Message(self.title))
            return None if self.optional else missing
        elif self.input in (Input.LIST, Input.SOURCES, Input.TABLE):
            fits = isinstance(value, tuple) and all(self._item_fits(item, kind) for item in value)
        else:
            fits = self._fits(value, self.input, kind)
        sentence = N_("“{option}” has a value that does not fit it.")
        return None if fits else Message(sentence, option=Message(self.title))

    def _item_fits(self, item: Any, kind: Schema) -> bool:
        if self.input is not Input.TABLE:
            return self._fits(
                item, Input.SOURCE if self.input is Input.SOURCES else Input.TEXT, kind
            )
        if not isinstance(item, tuple) or len(item) != len(self.headings):
            return False
        return all(
            self._fits(cell, of, kind) for cell, (_, of) in zip(item, self.headings, strict=True)
        )

    def _fits(self, value: Any, of: Input, kind: Schema) -> bool:
        if not isinstance(value, str):
            return False
        if of in (Input.FIELD, Input.SOURCE):
            return value in self.fields(kind) or (of is Input.SOURCE and value.startswith(COLUMN))
        if of is Input.NUMBER:
            return plain_number(value, ".") == value
        return value in self.choices if of is Input.CHOICE else True


def option(title: str, of: Input, default: Any = None, **details: Any) -> Any:
    if default is None:
        empty = () if of in (Input.LIST, Input.SOURCES, Input.TABLE) else ""
        default = False if of is Input.SWITCH else next(iter(details.get("choices", ())), empty)
    return dataclasses.field(default=default, metadata={"option": Option(title, of, **details)})


def options_of(rule: Any) -> dict[str, Option]:
    declared = dataclasses.fields(rule)
    return {field.name: field.metadata["option"] for field in declared if field.metadata}
