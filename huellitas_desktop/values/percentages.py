"""Percentages as people type them: 21, 10,5%, or 10+5 for one after another."""

import math
import re
from fractions import Fraction

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message

_ONE = r"\d{1,4}(?:\.\d{1,4})?"


def _plain(text: str) -> str:
    return re.sub(r"[\s%]", "", text).replace(",", ".").replace("−", "-").removeprefix("+")


def percentage(text: str, *, signed: bool = False) -> str:
    """As digits and a point."""
    plain = _plain(text)
    if not re.fullmatch(("-?" if signed else "") + _ONE, plain) or Fraction(plain) <= -100:
        sentence = N_("“{text}” is not a percentage. Write it like 40, or 10.5.")
        raise Refusal("bad-percentage", Message(sentence, text=text))
    return plain


def in_turn(text: str) -> str:
    """Discounts, joined by `+`."""
    parts = _plain(text).split("+")
    if not all(re.fullmatch(_ONE, part) and Fraction(part) < 100 for part in parts):
        sentence = N_("“{text}” is not a discount. Write it like 10, or 10+5.")
        raise Refusal("bad-percentage", Message(sentence, text=text))
    return "+".join(parts)


def plus(percent: str) -> Fraction:
    return 1 + Fraction(percent or 0) / 100


def less(discounts: str) -> Fraction:
    return Fraction(math.prod(1 - Fraction(one or 0) / 100 for one in discounts.split("+")))
