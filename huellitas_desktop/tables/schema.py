"""What a kind of file is: its fields, its key and its rules."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from huellitas_desktop.base.i18n import Message

if TYPE_CHECKING:
    from huellitas_desktop.importing.rule import Rule

MONEY_DIGITS = 2
QUANTITY_DIGITS = 6


class FieldType(Enum):
    TEXT = "text"
    CODE = "code"
    CURRENCY = "currency"
    DATE = "date"
    MONEY = "money"
    QUANTITY = "quantity"
    YES_NO = "yes/no"

    @property
    def is_number(self) -> bool:
        return self in (FieldType.MONEY, FieldType.QUANTITY)

    @property
    def is_integer(self) -> bool:
        """Whether values are kept as integers, as opposed to text."""
        return self.is_number or self is FieldType.YES_NO

    @property
    def digits(self) -> int:
        """The decimal places folded into the stored integer."""
        return MONEY_DIGITS if self is FieldType.MONEY else QUANTITY_DIGITS


@dataclass(frozen=True)
class Field:
    name: str
    title: str
    type: FieldType = FieldType.TEXT
    currency: str | None = None
    """For money: the field that holds its currency."""
    default: int | None = None
    """Given to a new row that has no value; a stored row keeps its own."""
    shown_when_empty: str | None = None
    is_spec: bool = False
    """Worked out from a part's specs, rather than fed by a column."""
    vital: bool = False
    """Loading without its column would do harm, so a doubt about the column is a question."""

    @property
    def label(self) -> Message:
        return Message(self.title)


@dataclass(frozen=True)
class Need:
    """Something that a file must bring: any one of several sets of fields."""

    title: str
    options: tuple[tuple[str, ...], ...]

    def met_by(self, fields: set[str]) -> bool:
        return any(fields.issuperset(option) for option in self.options)


@dataclass(frozen=True, eq=False)
class Schema:
    name: str
    title: str
    description: str
    fields: tuple[Field, ...]
    key: tuple[str, ...] = ()
    """The fields that identify a row or, where `has_lines`, the document that it is a line of."""
    needs: tuple[Need, ...] = ()
    """The columns without which a file cannot be of this kind."""
    usual_rules: tuple["Rule", ...] = ()
    """Applied unless the user switches them off."""
    rules: tuple["Rule", ...] = ()
    """Always applied: they are what makes a row one of this kind."""
    units: str = ""
    """The field that counts units, if any does."""
    together: tuple[tuple[str, ...], ...] = ()
    """Fields that are one fact: none can be kept from one file and the rest from another."""
    called: tuple[str, ...] = ("name",)
    """The fields by which people know a row."""
    has_lines: bool = False
    """Rows are lines of documents: the key goes on with the item and its occurrence."""
    keyed_by_content_without: str | None = None
    """The id whose absence makes a row's whole content its key."""
    for_reading: bool = False
    """A report's table, which is never imported again."""

    @property
    def label(self) -> Message:
        return Message(self.title)

    @cached_property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def __getitem__(self, name: str) -> Field:
        return self.fields[self.names.index(name)]

    def of_type(self, *types: FieldType) -> list[Field]:
        return [field for field in self.fields if field.type in types]
