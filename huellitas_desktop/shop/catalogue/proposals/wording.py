"""Takes names apart into words, model codes and sizes."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.shop.catalogue.sizes import readings, units
from huellitas_desktop.values.text import fold

MEASURES = ("amount", "pack", "length")
"""Mass and volume are one, since sellers write either for the same tub."""
_SIZE = re.compile(r"(?<![a-wyz\d.,/-])x? ?(\d+(?:[.,/]\d+)?) ?([a-z]+3?)(?![a-z\d])")
_COUNT = re.compile(r"(?<![a-z\d])(?:x ?(\d{1,3})(?![\d.,a-z])|(\d{1,3}) ?x(?![a-z]))")
_BARE_AMOUNT = re.compile(
    r"\bx ?([1-9]\d[05]|[1-9]\d{2})\b|(?:(?<= [a-z]{3})|(?<= ))([1-9]\d[05])\s*$"
)
"""Where a name was cut short before its unit."""
_CODE = re.compile(r"[a-z\d]+(?:[-/][a-z\d]+)*")
_WORD = re.compile(r"[a-z]+|\d+(?:[.,]\d+)?")
_LONGEST = 200  # characters


class Wording(NamedTuple):
    words: tuple[str, ...]
    codes: tuple[str, ...]
    """Such as a model's number, without its dashes."""
    sizes: tuple[float, ...]
    """For each of `MEASURES`, in its smallest unit; or 0."""


def wording(name: str) -> Wording:
    sizes, codes, known = dict.fromkeys(MEASURES, 0.0), [], units()

    def size(found: re.Match[str]) -> str:
        if found[2] not in known:
            return found[0]
        measure, factor = known[found[2]]
        measure = measure if measure in sizes else "amount"
        sizes[measure] = sizes[measure] or readings(found[1])[-(factor <= 1)] * factor
        return " "

    def count(found: re.Match[str]) -> str:
        sizes["pack"] = sizes["pack"] or float(found[1] or found[2])
        return " "

    def code(found: re.Match[str]) -> str:
        bare = re.sub("[-/]", "", found[0])
        if len(bare) < 4 or bare.isalpha():
            return found[0]
        codes.append(bare)
        return (
            " "
            if len(bare) > 4 and not re.fullmatch(r"[a-z]{5,}\d{1,2}|\d+[a-z]{4,}", bare)
            else found[0]
        )

    text = re.sub(r"(?<=\d)x(?=\d)", "x ", fold(name[:_LONGEST]).replace("×", "x"))
    text = _SIZE.sub(size, re.sub(r"['´’]|(?<=[a-z])\.", lambda mark: " " * (mark[0] == "."), text))
    if not sizes["amount"] and (bare := _BARE_AMOUNT.search(text)):
        sizes["amount"], text = (
            float(bare[1] or bare[2]),
            f"{text[: bare.start()]} {text[bare.end() :]}",
        )
    text = _CODE.sub(code, _COUNT.sub(count, text))
    lists = vocabulary("matching")
    text = re.sub(r"\b([sc])/ ?", lambda found: lists["slashed"][found[1]] + " ", text)
    words = (word.replace(",", ".") for word in _WORD.findall(text))
    kept = (_singular(word) for word in words if word not in lists["fillers"])
    return Wording(tuple(kept), tuple(codes), tuple(sizes.values()))


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" else word


def closed_up(words: Sequence[str], known: Collection[str]) -> tuple[str, ...]:
    """Each once, with neighbours joined where somebody writes them as one: PRO PLAN."""
    found: list[str] = []
    for word in words:
        if found and len(both := found[-1] + word) > 4 and both in known and both.isalpha():
            found[-1] = both
        else:
            found.append(word)
    return tuple(dict.fromkeys(found))
