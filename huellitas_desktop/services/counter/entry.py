"""What is typed in the scan box: an item, or a figure for the line in hand."""

import re
from decimal import Decimal
from typing import NamedTuple

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.values.field_type import UNIT, FieldType
from huellitas_desktop.values.numbers import plain_number
from huellitas_desktop.values.typed_numbers import unmistakable

_MOST_UNITS = 1_000_000
_QUANTITY = re.compile(r"\* *([^x×]*?) *(?:([x×]) *(.*))?", re.IGNORECASE)
_TIMES = re.compile(r"([\d.,]+) *\* *(.+)")


class Item(NamedTuple):
    """`7790001` or `12*7790001`."""

    text: str
    times: int = UNIT


class Quantity(NamedTuple):
    """`*12`; `*3x12` for three boxes of twelve; or `*3x` where the box is known."""

    number: int
    in_boxes: bool = False
    pack: int | None = None


class Price(NamedTuple):
    """`$950`."""

    cents: int


def read_entry(text: str) -> Item | Quantity | Price:
    text = text.strip()
    if text.startswith("$"):
        return Price(figure(text[1:], FieldType.MONEY))
    if found := _QUANTITY.fullmatch(text):
        return Quantity(figure(found[1]), bool(found[2]), figure(found[3]) if found[3] else None)
    if found := _TIMES.fullmatch(text):
        return Item(found[2], figure(found[1]))
    return Item(text)


def item_in(text: str) -> str:
    """The part that names an item, while it is still being typed."""
    text = text.strip()
    if text.startswith(("*", "$")):
        return ""
    found = _TIMES.fullmatch(text)
    return found[2] if found else text


def figure(text: str, of: FieldType = FieldType.QUANTITY) -> int:
    """In stored form. A barcode that was scanned into it is refused."""
    number = plain_number(unmistakable(text.strip(), of))
    is_barcode = re.search(r"\d{12}", text)
    if is_barcode or (number and of is FieldType.QUANTITY and Decimal(number) >= _MOST_UNITS):
        sentence = N_("“{text}” is too large. Was a barcode scanned into it?")
        raise Refusal("not-a-number", Message(sentence, text=text))
    if number is None or Decimal(number) < 0:
        raise Refusal(
            "not-a-number", Message(N_("“{text}” is not a number from zero up."), text=text)
        )
    return int(Decimal(number).scaleb(of.digits).to_integral_value("ROUND_HALF_UP"))


def times(quantity: int, each: int) -> int:
    """Of two stored figures, rounded half up to the second's last digit."""
    return (quantity * each * 2 + UNIT) // (2 * UNIT)


def is_a_code(text: str) -> bool:
    """As opposed to words of a name."""
    return " " not in text and any(map(str.isdigit, text))


def units_in_a_box(text: str) -> int:
    if not (units := figure(text or "0")):
        raise Refusal("not-a-number", Message(N_("Type a number above zero.")))
    return units
