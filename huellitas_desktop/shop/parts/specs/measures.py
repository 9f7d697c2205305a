"""Finds the figures in a spec's text, each with its unit."""

import re
import unicodedata
from dataclasses import dataclass, replace

from huellitas_desktop.shop.parts.specs.units import PER_60_DEGREES, unit_of

UNKNOWN = "?"
"""The unit of a figure followed by a word that is none."""

_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹†‡]+|\[\d\]|\(\d\)\s*$|\*+(?!\s*[\dA-Za-z.Ø])")
_SAME = str.maketrans(
    {
        **dict.fromkeys("–—−‑", "-"),
        **dict.fromkeys("⋅•∙", "·"),
        **dict.fromkeys("″”“", '"'),
        "º": "°",
        "˚": "°",
        "⁄": "/",
        **dict.fromkeys("ø⌀∅φΦ", "Ø"),
    }
)
_DECIMAL = r"(?:\d+(?:[.,]\d+)*|\.\d+)"
_NUMBER = rf"(?:\d+[ -])?\d+/(?:2|4|8|16|32|64)(?![\d.,])(?=\s*(?:\"|in|oz|lb|$|×))|{_DECIMAL}"
_TOLERANCE = re.compile(rf"(?:±|\+\s*/?\s*-|\+{_DECIMAL}\s*/\s*-)\s*{_DECIMAL}\s*%?")
_ROLE = r"[DLWH]|diameter|dia\.?|square|sq|long"
_TIMES = re.compile(
    rf"(\d\s*(?:mm|cm|in|\")?\s*(?:{_ROLE})?|\))\s*[x×*]\s*(?=[\d.Ø]|[DLWH]\s*\d)",
    re.IGNORECASE,
)
_PER_60 = re.compile(
    r"(?<![a-z])(?:s|secs?|seconds?|seg)\.?\s*(?:/|per)\s*60\s*(?:°|deg[a-z]*)?", re.IGNORECASE
)
_FIGURE = re.compile(rf"(?<![\d.,])({_NUMBER})")
_UNIT = re.compile(r"\s*-?([A-Za-z]+(?: [Ff]\b)?|°|\")(\.?\s?[·.*×/ -]\s?[A-Za-z]+)?")
_RANGE = re.compile(r"\s*(-|~|to|a|\.\.\.?)\s*", re.IGNORECASE)
_SHARING = re.compile(rf"\s*(?:{_ROLE})?\s*(/|,|×|or)\s*Ø?\s*(?:[DLWH]\s*)?", re.IGNORECASE)
_NO_UNIT = re.compile(
    r"to|a|or|at|dc|max|min|typ|approx|[dlh]|dia|diameter|square|sq|long|x", re.IGNORECASE
)


class Unclear(ValueError):
    """A number such as 1.200, where the decimal mark is not known."""


@dataclass(frozen=True)
class Measure:
    amount: float
    unit: str | None
    before: str
    after: str
    """The text up to the next figure."""
    is_range: bool = False
    """The amount is the middle of one."""


def plain(text: str) -> str:
    """One spelling for each sign, without footnote marks or tolerances."""
    text = re.sub("([¼-¾⅐-⅞])", r" \1", _FOOTNOTE.sub("", text.translate(_SAME)))
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SAME).replace("''", '"').split())
    text = _TIMES.sub(r"\1 × ", _PER_60.sub(f" {PER_60_DEGREES} ", text))
    return re.sub(r"\(\s*\)", " ", _TOLERANCE.sub(" ", text))


def number(text: str, mark: str | None) -> float:
    if "/" in text:
        *whole, top, bottom = re.split("[ /-]", text)
        return sum(map(int, whole)) + int(top) / int(bottom)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        if mark is None:
            raise Unclear(text)
    elif re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?|\d*,\d+", text):
        mark = ","
    elif re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?|\d*\.?\d+", text):
        mark = "."
    else:
        raise ValueError(text)
    return float(text.replace("," if mark == "." else ".", "").replace(",", "."))


def measures(text: str, mark: str | None) -> list[Measure]:
    """Raises `ValueError` for a figure that is no number."""
    text = re.sub(r"(?<![\d.,/-])(\d{1,3}) (\d{3})(?![\d/])", r"\1\2", plain(text))  # 11 000 rpm
    before, *pieces = _FIGURE.split(text)
    if before.strip() == "-":
        raise ValueError(text)
    found: list[Measure] = []
    for figure, rest in zip(pieces[::2], pieces[1::2], strict=True):
        unit, after = _unit_at(rest)
        measure = Measure(number(figure, mark), unit, before, after)
        last = found[-1] if found else None
        joined = last and _RANGE.fullmatch(before) and last.unit in (None, unit)
        if last and joined and measure.amount < last.amount / 10:  # 5 -0.012 mm: a tolerance
            found[-1] = replace(measure, amount=last.amount, before=last.before)
        elif last and joined and not last.is_range:
            found[-1] = replace(
                measure,
                amount=(last.amount + measure.amount) / 2,
                before=last.before,
                is_range=True,
            )
        elif last and last.unit and not before.strip() and not rest.strip():
            pass  # a footnote's number, which lost its superscript
        elif not re.search(
            r"(?<![a-z])[A-CE-GI-KM-VX-Z]$|#$", before
        ):  # the 20 of N20 is no figure
            found.append(measure)
        before = after
    for at in reversed(range(len(found) - 1)):  # 48 × 44 × 22 mm
        if found[at].unit is None and _SHARING.fullmatch(found[at].after):
            found[at] = replace(found[at], unit=found[at + 1].unit)
    return found


def _unit_at(text: str) -> tuple[str | None, str]:
    """The unit with which the text starts, and what follows it."""
    if role := re.match(rf"\s*({_ROLE})\s+(mm|cm|in)\b", text):  # 25D × 52L mm
        return unit_of(role[2]), role[1] + text[role.end() :]
    found = _UNIT.match(text)
    if not found or text == " a " or re.match(r"\s*W\s*×", text):  # "3 a 6 V"; a width, not watts
        return None, text
    if found[2] and (unit := unit_of(found[1] + found[2])):
        return unit, text[found.end() :]
    if unit := unit_of(found[1]):
        return unit, text[found.end(1) :]
    return None if _NO_UNIT.fullmatch(found[1]) else UNKNOWN, text
