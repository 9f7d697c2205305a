"""Fills a part's typed fields from its specs, and keeps every raw one."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.answers import Answers
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.parts.problems import SPEC_NO_UNIT, SPEC_WRONG_UNIT, SPECS_BROKEN
from huellitas_desktop.shop.parts.specs import raw
from huellitas_desktop.shop.parts.specs.labels import read_label, suggestion
from huellitas_desktop.shop.parts.specs.measures import plain
from huellitas_desktop.shop.parts.specs.part import Part, Reader, Spec, flattened, read_part
from huellitas_desktop.shop.parts.specs.units import unit_of
from huellitas_desktop.shop.parts.specs.values import BY_VOLTAGE, could_be, fields_of
from huellitas_desktop.tables.document import CellType
from huellitas_desktop.tables.problem import Cause
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import QUANTITY_DIGITS, FieldType
from huellitas_desktop.values.text import tidy

RAW, COUNT = "raw_specs_json", "spec_count"
_SCALE = 10**QUANTITY_DIGITS
_SETTLED = {
    ".": r"(?<![\d.,])(0\.\d+|\d+\.(\d\d?|\d{4,}))(?![\d,.])",
    ",": r"(?<![\d.,])(0,\d+|\d+,\d\d?)(?![\d,.])",
}


@dataclass
class LabelUse:
    label: str
    target: str | None
    rows: int = 0
    samples: list[str] = field(default_factory=list)
    lacks_unit: bool = False
    wrong_unit: bool = False

    @property
    def suggested(self) -> str | None:
        """A meaning that resembles the label, and that its values could have."""
        likely = None if self.target else suggestion(self.label)
        fits = (could_be(likely, text, read_label(self.label)) for text in self.samples if likely)
        return likely if any(fits) else None


@dataclass(frozen=True)
class LabelUses:
    uses: list[LabelUse]


@dataclass(frozen=True)
class ReadSpecs(Rule):
    name = "read-specs"
    stage = Stage.VALUES
    template = N_("Read the specs into typed fields, at one voltage")
    columns: tuple[int, ...]
    """Those that are specs themselves, under their headers."""

    def reads(self, table: Table) -> list[int]:
        return list(self.columns)

    def apply(self, batch: Batch, context: Context) -> Batch:
        batch, raws, specs = self._gather(batch)
        reader = _reader(context.recipe, batch.table, specs)
        names = col.joined([batch["name"], batch["category"]], " ").tolist()
        voltages = (batch["rated_voltage_v"].fillna(0) / _SCALE).tolist()
        parts = [
            read_part(row, name, reader, volts)
            for row, name, volts in zip(specs, names, voltages, strict=True)
        ]

        index = batch.values.index
        for one in batch.kind.fields:
            if one.is_spec and one.name != COUNT:
                scale = 1 if one.type is FieldType.YES_NO else _SCALE
                amounts = (part.values.get(one.name) for part in parts)
                stored = [
                    None if amount is None else round(float(f"{amount:.6g}") * scale)
                    for amount in amounts
                ]
                values = col.integers(pa.array(stored, pa.int64()), index)
                batch = batch.change(one.name, col.first_filled(batch[one.name], values))
        batch = batch.with_values(RAW, col.texts(map(raw.dump, raws), index))
        batch = _report(batch, parts)
        return batch.with_fact(LabelUses(_uses(specs, names, parts, reader)))

    def _gather(self, batch: Batch) -> tuple[Batch, list[dict[str, Any]], list[list[Spec]]]:
        table, cells = batch.table, batch[RAW]
        if RAW in batch.columns:  # as the file has it, where no rule has changed it
            cells = batch.original[RAW].where(cells == table.text(batch.columns[RAW]), cells)
        flat = [
            (table.headers[at], table.text(at).tolist(), table.is_type(at, CellType.NUMBER))
            for at in self.columns
        ]
        raws, specs, broken = [], [], batch.nowhere()
        for row, text in enumerate(cells.tolist()):
            found = raw.parse(text) if text.strip() and not batch.aside[row] else {}
            broken[row] = found is None
            raws.append({"specs": text} if found is None else found)
            specs.append(list(flattened(found or {})))
            for header, texts, typed in flat:
                if texts[row] and not batch.aside[row]:
                    raw.add(raws[-1], header, texts[row])
                    specs[-1].append(Spec(header, texts[row], typed[row]))
        return batch.flag(SPECS_BROKEN, broken, RAW), raws, specs


def _reader(recipe: Answers, table: Table, specs: list[list[Spec]]) -> Reader:
    known = vocabulary("specs")["labels"]
    chosen = {
        table.headers[table.find(c)]: name
        for name, c in recipe.columns.items()
        if c and name in known
    }
    labels = {**chosen, **recipe.labels}
    for target in labels.values():
        if target and target not in known:
            sentence = N_("A label cannot mean “{name}”. It can mean: {names}.")
            raise Refusal("no-such-field", Message(sentence, name=target, names=", ".join(known)))
    units = {}
    for label, spelling in recipe.units.items():
        if not (unit := unit_of(plain(spelling))):
            sentence = N_("“{unit}” is not a unit that is known. Write it like g, mm, mA or kg·cm.")
            raise Refusal("no-such-unit", Message(sentence, unit=spelling))
        units[read_label(label).key] = unit
    own: dict[str, frozenset[str]] = defaultdict(frozenset)
    for spec in {spec for row in specs for spec in row}:
        found = read_label(spec.label)
        if recipe.decimal:
            own[found.key] = frozenset(recipe.decimal)
        elif found.target and not spec.is_number:
            own[found.key] |= {
                mark for mark, sign in _SETTLED.items() if re.search(sign, spec.text)
            }
    targets = {read_label(label).key: target for label, target in labels.items()}
    return Reader(targets, units, frozenset().union(*own.values()), dict(own))


def _report(batch: Batch, parts: list[Part]) -> Batch:
    remarks: dict[tuple[Cause, str], dict[int, Spec]] = defaultdict(dict)
    for row, part in enumerate(parts):
        for cause, name, spec in part.remarks:
            remarks[cause, name].setdefault(row, spec)
    nothing = Spec("", "")
    for (cause, name), rows in remarks.items():
        where = batch.nowhere()
        where[list(rows)] = True
        shown = [rows.get(at, nothing) for at in range(len(batch))]
        label, value = (col.texts(tidy(str(spec[part])) for spec in shown) for part in (0, 1))
        batch = batch.flag(cause, where & ~batch.is_edited(name), name, label=label, value=value)
    return batch


def _uses(
    specs: list[list[Spec]], names: list[str], parts: list[Part], reader: Reader
) -> list[LabelUse]:
    """Every different label, the most frequent first."""
    uses: dict[str, LabelUse] = {}
    for row, name, part in zip(specs, names, parts, strict=True):
        for spec in row:
            target = reader.label(spec.label, name).target
            use = uses.setdefault(spec.label, LabelUse(spec.label, target))
            use.rows, use.target = use.rows + 1, use.target and target
            if len(use.samples) < 3 and spec.text not in use.samples:
                use.samples.append(spec.text)
        for cause, _name, spec in part.remarks:
            uses[spec.label].lacks_unit |= cause is SPEC_NO_UNIT
            uses[spec.label].wrong_unit |= cause is SPEC_WRONG_UNIT
    return sorted(uses.values(), key=lambda use: -use.rows)


@dataclass(frozen=True)
class KeepOneVoltage(Rule):
    name = "keep-one-voltage"
    stage = Stage.STORED
    template = N_(
        "Drop a stored part's figures when their specs or its voltage change, and count its specs"
    )

    def apply(self, batch: Batch, context: Context) -> Batch:
        stored, texts = batch.stored, batch[RAW].tolist()
        other = col.mask(batch["rated_voltage_v"] != stored["rated_voltage_v"])
        typed = [one.name for one in batch.kind.fields if one.is_spec]
        erased = {name: other & (name in BY_VOLTAGE) for name in typed}
        for row in np.flatnonzero(
            col.filled(stored[RAW]) & col.filled(batch[RAW]) & col.differs(stored[RAW], batch[RAW])
        ).tolist():
            old, new = (raw.parse(text) or {} for text in (stored[RAW].iloc[row], texts[row]))
            behind = partial(
                _fields_behind, part_name=batch.merged("name").iloc[row], recipe=context.recipe
            )
            gone = behind(old)
            if RAW not in batch.columns:  # columns that a flat file lacks leave their specs alone
                gone = behind(
                    {label: value for label, value in new.items() if old.get(label) != value}
                )
                gone |= set(BY_VOLTAGE if other[row] else ())
                kept = {
                    label: value
                    for label, value in old.items()
                    if label in new or gone.isdisjoint(behind({label: value}))
                }
                texts[row] = raw.dump(kept | new)
            for name in gone.intersection(typed):
                erased[name][row] = True
        batch = replace(batch, erased=erased)
        counts = [
            len(list(flattened(raw.parse(text) or {}))) * _SCALE if text else None for text in texts
        ]
        index = batch.values.index
        batch = batch.with_values(RAW, col.texts(texts, index))
        return batch.with_values(COUNT, col.integers(pa.array(counts, pa.int64()), index))


def specs_behind(name: str, raw_specs: str, part_name: str, recipe: Answers) -> list[Spec]:
    """Those of a stored part's specs whose labels lead to a field."""
    specs = flattened(raw.parse(raw_specs) or {})
    return [
        spec for spec in specs if name in _fields_behind({spec.label: spec.text}, part_name, recipe)
    ]


def _fields_behind(specs: dict[str, Any], part_name: str, recipe: Answers) -> set[str]:
    targets = {read_label(label).key: target for label, target in recipe.labels.items()}
    reader = Reader(targets, {}, frozenset())
    labels = (reader.label(spec.label, part_name) for spec in flattened(specs))
    return {name for label in labels if label.target for name in fields_of(label.target)}
