"""Units as people spell them, converted by Pint."""

import re
from functools import cache
from typing import Any

from huellitas_desktop.base.resources import vocabulary

PER_60_DEGREES = "sper"
"""Stands for a servo's "s/60°", whose figure is a time rather than a speed."""
_IMPERIAL = re.compile("ounce|pound|inch|foot")


def _squeezed(spelling: str) -> str:
    return re.sub(r"[\s.·*×/_-]", "", spelling.lower())


@cache
def _spellings() -> dict[str, str]:
    words = vocabulary("specs")
    pairs = [
        (f"{force} * {arm}", f, a)
        for force, fs in words["forces"].items()
        for arm, arms in words["arms"].items()
        for f in fs
        for a in arms
    ]
    return {
        **{arm + force: unit for unit, force, arm in pairs if _IMPERIAL.search(unit)},
        **{force + arm: unit for unit, force, arm in pairs},
        **{
            _squeezed(spelling): unit
            for unit, group in words["units"].items()
            for spelling in group
        },
        PER_60_DEGREES: PER_60_DEGREES,
    }


def unit_of(spelling: str) -> str | None:
    return _spellings().get(_squeezed(spelling))


def is_imperial(unit: str) -> bool:
    return bool(_IMPERIAL.search(unit))


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


@cache
def _factor(unit: str, target: str) -> float | None:
    one = _registry().Quantity(1.0, unit)
    return float(one.to(target).magnitude) if one.is_compatible_with(target) else None


def convert(amount: float, unit: str, target: str) -> float | None:
    """None where the unit measures something else."""
    if unit == PER_60_DEGREES:
        return convert(60 / amount, "degree / second", target) if amount else None
    factor = _factor(unit, target)
    return None if factor is None else amount * factor
