"""One part's specs as typed fields, all at one voltage."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from huellitas_desktop.shop.parts.problems import (
    SPEC_CONFLICT,
    SPEC_INNER_SPEED,
    SPEC_OTHER_VOLTAGE,
    SPEC_RANGE,
)
from huellitas_desktop.shop.parts.specs.labels import Label, read_label, under_heading
from huellitas_desktop.shop.parts.specs.values import (
    BY_VOLTAGE,
    Figure,
    Unusable,
    agree,
    fields_of,
    read_value,
)
from huellitas_desktop.tables.problem import Cause

_GEARED = r"(?i)gear ?(motor|box)|geared|motorreductor|reductora"
_OF_THE_MOTOR = r"(?i)(?<!gear)(?<!gear )motor(?!red)(?!.*(output|salida))"


class Spec(NamedTuple):
    label: str
    text: str
    is_number: bool = False
    """A number of the file's own, whose point is a decimal one whatever its text does."""


class Remark(NamedTuple):
    cause: Cause
    field: str
    spec: Spec


@dataclass(frozen=True)
class Reader:
    targets: Mapping[str, str]
    """The user's meanings, by label key; empty for "none"."""
    units: Mapping[str, str]
    marks: frozenset[str]
    """The decimal marks that the file shows."""
    own_marks: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """Those that each label's own values show, by its key."""

    def label(self, text: str, name: str) -> Label:
        label = read_label(text)
        target = self.targets.get(label.key, label.target) or None
        if target == "torque":
            sort = re.search("servo|stepper|paso a paso", name, re.IGNORECASE)
            target = sort and (
                "stall_torque_ozin" if sort[0].lower() == "servo" else "holding_torque_ozin"
            )
        return replace(label, target=target, unit=label.unit or self.units.get(label.key))

    def mark(self, spec: Spec, label: Label) -> str | None:
        if spec.is_number:
            return "."
        if own := self.own_marks.get(label.key):
            return next(iter(own)) if len(own) == 1 else None
        # Specs are pasted from many makers, so other labels' marks count only where usual.
        usual = "." if label.is_english else ","
        return usual if self.marks == {usual} or (label.is_english and not self.marks) else None


@dataclass
class Part:
    values: dict[str, float] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)


def flattened(specs: Mapping[str, Any], heading: str = "") -> Iterator[Spec]:
    for name, value in specs.items():
        label = under_heading(heading, name)
        if isinstance(value, dict) and "value" in value:
            unit = value.get("unit") or value.get("units") or ""
            if volts := value.get("voltage"):
                label = f"{label} @ {str(volts).upper().removesuffix('V')}V"
            yield Spec(
                label, f"{value['value']} {unit}".strip(), not isinstance(value["value"], str)
            )
        elif isinstance(value, dict):  # a section of the page, such as "Dimensions"
            yield from flattened(value, label)
        elif isinstance(value, list):
            yield Spec(label, ", ".join(map(str, value)))
        elif value is not None:
            yield Spec(label, str(value), not isinstance(value, str))


def read_part(specs: list[Spec], name: str, reader: Reader, voltage: float | None = None) -> Part:
    """`voltage` is one that the user gave, which outranks any in the specs."""
    part, found = Part(), []
    for spec in specs:
        label = reader.label(spec.label, name)
        if label.target:
            try:
                figures = read_value(label.target, spec.text, label, reader.mark(spec, label))
                found += [(figure, spec) for figure in figures]
            except Unusable as unusable:
                part.remarks.append(Remark(unusable.cause, fields_of(label.target)[0], spec))

    def settle(name: str, candidates: list[tuple[Figure, Spec]]) -> None:
        candidates = [pair for pair in candidates if not pair[0].is_indirect] or candidates
        if not candidates:
            return
        figure, spec = candidates[0]
        if rival := next((s for f, s in candidates if not agree(f.amount, figure.amount)), None):
            part.remarks.append(Remark(SPEC_CONFLICT, name, rival))
            return
        part.values[name] = figure.amount
        if figure.is_range:
            part.remarks.append(Remark(SPEC_RANGE, name, spec))

    by_field: dict[str, list[tuple[Figure, Spec]]] = {}
    for pair in found:
        by_field.setdefault(pair[0].field, []).append(pair)
    for name in by_field.keys() - set(BY_VOLTAGE):
        settle(name, by_field[name])

    if part.values.get("gear_ratio", 1) > 1 or re.search(_GEARED, name):
        for figure, spec in by_field.pop("no_load_speed_rpm", ()):
            if re.search(_OF_THE_MOTOR, spec.label):
                part.remarks.append(Remark(SPEC_INNER_SPEED, figure.field, spec))
            else:
                by_field.setdefault(figure.field, []).append((figure, spec))
    tally = Counter(
        volts for _field, volts in {(f.field, f.voltage) for f, _spec in found} if volts
    )
    stated = voltage or part.values.get("rated_voltage_v")
    chosen = stated or max(tally, key=lambda volts: (tally[volts], volts), default=None)
    unread = any(remark.field == "rated_voltage_v" for remark in part.remarks)
    if chosen:
        part.values["rated_voltage_v"] = chosen
    for name in by_field.keys() & set(BY_VOLTAGE):
        # A figure with no voltage is at the rated one; among several others, it could be at any.
        bare = [
            pair
            for pair in by_field[name]
            if pair[0].voltage is None and (stated or len(tally) + unread < 2)
        ]
        if fitting := [pair for pair in by_field[name] if pair[0].voltage == chosen] or bare:
            settle(name, fitting)
        else:
            part.remarks.append(Remark(SPEC_OTHER_VOLTAGE, name, by_field[name][0][1]))
    return part
