"""Numbers typed into a box, where there is no column to say what 1.500 means."""

import re
from decimal import Decimal

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.values import columns as col
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import plain_number, read_numbers

_MARK = re.compile(r"(?<=\d)([.,])(\d{3})")


def unmistakable(text: str, of: FieldType) -> str:
    """The text, in a form that reads one way only.

    Money has no third decimal, so its 1.500 is taken where the locale's point groups thousands.
    Any other is taken where the point is decimal: as thousands, it may be a keypad's 1.5.
    """
    found = _MARK.search(text)
    if not (found and of.is_number and read_numbers(col.texts([text.strip()]), of).ambiguous[0]):
        return text
    mark, is_money = display.decimal_mark(), of is FieldType.MONEY
    whole, fraction = _MARK.sub(r"\2", text), _MARK.sub(rf"{mark}\g<2>0", text)
    if is_money == (found[1] == mark):
        sentence = N_("“{text}” can be read two ways. Write {whole} or {fraction}.")
        short = _MARK.sub(lambda one: mark + (one[2].rstrip("0") or "0"), text)
        raise Refusal(
            "unclear-number",
            Message(
                sentence,
                text=text,
                whole=whole,
                fraction=fraction if len(short) == len(text) else short,
            ),
        )
    return whole if is_money else fraction


def above_zero(text: str, of: FieldType) -> str:
    """As digits and a point."""
    number = plain_number(unmistakable(text.strip(), of))
    if number is None or Decimal(number) <= 0:
        raise Refusal("not-a-number", Message(N_("Type a number above zero.")))
    return number
