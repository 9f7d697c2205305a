"""What a value can be."""

from enum import Enum

MONEY_DIGITS = 2
QUANTITY_DIGITS = 6
UNIT: int = 10**QUANTITY_DIGITS
"""A quantity of one, as it is stored."""


class FieldType(Enum):
    TEXT = "text"
    CODE = "code"
    CURRENCY = "currency"
    DATE = "date"
    MONEY = "money"
    QUANTITY = "quantity"
    YES_NO = "yes/no"
    TIME = "time"
    ID = "id"
    """A whole number that only the program sees."""

    @property
    def is_number(self) -> bool:
        return self in (FieldType.MONEY, FieldType.QUANTITY)

    @property
    def is_integer(self) -> bool:
        """Whether values are kept as integers, as opposed to text."""
        return self.is_number or self in (FieldType.YES_NO, FieldType.ID)

    @property
    def digits(self) -> int:
        """The decimal places folded into the stored integer."""
        return MONEY_DIGITS if self is FieldType.MONEY else QUANTITY_DIGITS
