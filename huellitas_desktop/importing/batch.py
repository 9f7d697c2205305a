"""Rows on their way from a file to the database."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, Self, TypeVar

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import Message
from huellitas_desktop.tables.document import CellType
from huellitas_desktop.tables.problem import Cause, Problem, Severity
from huellitas_desktop.tables.question import Conclusion, Topic
from huellitas_desktop.tables.run import MOST_LISTED
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.columns import (
    Column,
    Integers,
    Mask,
    differs,
    each_once,
    emptied,
    filled,
    first_filled,
    numbers_of,
    texts,
)
from huellitas_desktop.values.field_type import FieldType

Fact = TypeVar("Fact")


class Step(Protocol):
    """A rule, as far as the record of what it did needs to know it."""

    def sentence(self, kind: Schema) -> Message: ...

    def to_json(self) -> dict[str, Any]: ...


@dataclass(frozen=True, eq=False)
class RowFacts:
    """What a rule found out about each row. Its columns have the batch's index."""

    def take(self, rows: Mask) -> Self:
        narrow = {
            n: v[rows] for n, v in vars(self).items() if isinstance(v, pd.Series | pd.DataFrame)
        }
        return replace(self, **narrow)


@dataclass(frozen=True, eq=False)
class Finding:
    """One cause, on any number of rows. With no rows, it records a check that passed."""

    cause: Cause
    field: str | None
    rows: Integers
    """Positions in the batch."""
    details: Mapping[str, "str | Column"]
    """A column has a value for every row of the batch."""
    rule: Step | None


@dataclass(frozen=True, eq=False)
class Effect:
    """The cells of one field that one rule changed."""

    rule: Step
    field: str
    rows: Integers
    before: Column
    after: Column


@dataclass(frozen=True, eq=False)
class Batch:
    kind: Schema
    table: Table
    columns: Mapping[str, int]
    """Where in the table each mapped field is."""
    original: pd.DataFrame
    """The text of each field as the file has it or the user typed it."""
    values: pd.DataFrame
    provided: frozenset[str]
    own_export: bool = False
    findings: tuple[Finding, ...] = ()
    effects: tuple[Effect, ...] = ()
    rules: tuple[Step, ...] = ()
    """Those applied so far."""
    applying: Step | None = None
    assumed: Mapping[str, Mask] = field(default_factory=dict)
    """Where a field's value is ours rather than the file's, and so weaker than a stored one."""
    edited: Mapping[str, Mask] = field(default_factory=dict)
    """The cells that the user typed."""
    erased: Mapping[str, Mask] = field(default_factory=dict)
    """Where a stored value no longer holds, even if the file has no other."""
    facts: Mapping[type, object] = field(default_factory=dict)
    """What rules found out, by its type."""
    notes: tuple[Conclusion, ...] = ()
    """What rules concluded about the file as a whole."""
    unreadable: Mask | None = None
    """Rows whose cells cannot be trusted to be in their columns."""
    stored: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The stored row with each row's key; `run_id` is empty where there is none."""
    keys: Column = field(default_factory=lambda: texts(()))
    has_own_key: Mask | None = None
    """Where the key is the file's own code, which says that repeats are one thing."""
    renewed: Mask | None = None
    """Rows that are news even if no value changes, as a count that confirms the last one is."""
    inner: Mapping[str, Column] = field(default_factory=dict)
    """The values for the schema's inner columns. Any other keeps the stored one."""
    stored_by: Mapping[str, Column] = field(default_factory=dict)
    """Where a field of `stored` comes from another table: the run that set it there, or 0."""

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, name: str) -> Column:
        return self.values[name]

    @property
    def lines(self) -> Integers:
        """The rows' numbers, which are their lines in a file with one table."""
        return numbers_of(self.values.index)

    def fact(self, of: type[Fact]) -> Fact | None:
        found = self.facts.get(of)
        return found if isinstance(found, of) else None

    def with_fact(self, fact: object) -> "Batch":
        return replace(self, facts={**self.facts, type(fact): fact})

    def with_note(self, text: Message) -> "Batch":
        return replace(self, notes=(*self.notes, Conclusion(Topic.LOAD, text)))

    def provides(self, name: str) -> bool:
        """Whether a column, a value for every row or a rule supplies the field."""
        return name in self.provided

    @property
    def unmapped_columns(self) -> list[int]:
        """Those of the table that feed no field."""
        return [at for at in self.table.visible_columns if at not in self.columns.values()]

    def column_title(self, name: str) -> str:
        """What the file calls a field."""
        if name in self.columns and not self.own_export:
            return self.table.title(self.columns[name])
        return str(self.kind[name].label)

    def nowhere(self) -> Mask:
        return np.zeros(len(self), dtype=bool)

    def is_assumed(self, name: str) -> Mask:
        return self.assumed.get(name, self.nowhere())

    def with_assumed(self, name: str, where: Mask) -> "Batch":
        return replace(self, assumed={**self.assumed, name: where})

    def has_text(self, name: str) -> bool:
        return name in self.provided or name in self.edited

    def is_typed(self, name: str, cell_type: CellType) -> Mask:
        """Where the value still is the file's own cell, and that cell is of this type."""
        typed = self.table.is_type(self.columns.get(name), cell_type)
        return (
            typed & ~differs(self[name], self.table.text(self.columns[name]))
            if typed.any()
            else typed
        )

    @property
    def was_edited(self) -> Mask:
        return np.asarray(np.any([self.nowhere(), *self.edited.values()], axis=0))

    def is_edited(self, name: str) -> Mask:
        return self.edited.get(name, self.nowhere())

    def rows_with(self, *severities: Severity) -> Mask:
        rows = self.nowhere()
        for finding in self.findings:
            if finding.cause.severity in severities:
                rows[finding.rows] = True
        return rows

    def rows_for(self, *causes: Cause) -> Mask:
        rows = self.nowhere()
        for finding in self.findings:
            if finding.cause in causes:
                rows[finding.rows] = True
        return rows

    @cached_property
    def aside(self) -> Mask:
        """Rows that later steps ignore."""
        rows = self.rows_with(Severity.SKIPPED, Severity.DUPLICATE)
        return rows if self.unreadable is None else rows | self.unreadable

    @cached_property
    def held(self) -> Mask:
        return self.rows_with(Severity.HELD) & ~self.rows_with(Severity.SKIPPED, Severity.DUPLICATE)

    @property
    def sound(self) -> Mask:
        """Rows that nothing has stopped so far."""
        return ~self.aside & ~self.held

    def faulty(self, name: str) -> Mask:
        """Rows held for their value in this field."""
        rows = self.nowhere()
        for finding in self.findings:
            if finding.field == name and finding.cause.severity is Severity.HELD:
                rows[finding.rows] = True
        return rows

    @property
    def is_new(self) -> Mask:
        return self.stored["run_id"].isna().to_numpy(copy=True)

    def lacks(self, *names: str) -> Mask:
        """Where all these are empty. A cell that could not be read has its own problem already."""
        empty = ~self.nowhere()
        for name in names:
            empty &= ~filled(self[name]) & ~self.faulty(name)
        return empty

    def stored_elsewhere(self, where: Mask, values: pd.DataFrame, run_ids: Column) -> "Batch":
        """Has some rows compared, in some fields, with what another table holds for them."""
        names = list(map(str, values.columns))
        stored = self.stored.assign(**{n: self.stored[n].mask(where, values[n]) for n in names})
        by = dict.fromkeys(names, emptied(run_ids.fillna(0), ~where))
        return replace(self, stored=stored, stored_by={**self.stored_by, **by})

    def merged(self, name: str) -> Column:
        """The field as it would be stored: an empty cell leaves the stored value alone."""
        stored = self.stored[name]
        return first_filled(
            self[name], emptied(stored, self.erased[name]) if name in self.erased else stored
        )

    def with_values(self, name: str, values: Column) -> "Batch":
        """Replaces a column without recording it as a change, as when text becomes numbers."""
        return replace(self, values=self.values.assign(**{name: values}))

    def change(self, name: str, values: Column, *, assumed: bool = False) -> "Batch":
        """Replaces a column for the rule being applied, except where the user typed.

        An amount of the file is changed even there: like the one that it corrects, it is still to
        be marked up or converted.
        """
        before = self[name]
        if name in self.edited and self.kind[name].type is not FieldType.CURRENCY:
            if not self.kind[name].type.is_number or name not in self.columns:
                values = values.mask(self.edited[name], before)
        return self.with_change(name, values, assumed=assumed)

    def with_change(self, name: str, values: Column, *, assumed: bool = False) -> "Batch":
        """Replaces a column, and records the cells that changed for the rule being applied."""
        before = self[name]
        changed = differs(before, values) & ~self.aside
        if not changed.any():
            return self
        assert self.applying is not None
        effect = Effect(
            self.applying, name, np.flatnonzero(changed), before[changed], values[changed]
        )
        marks = {**self.assumed, name: self.is_assumed(name) | changed} if assumed else self.assumed
        return replace(
            self.with_values(name, values), effects=(*self.effects, effect), assumed=marks
        )

    def flag(
        self, cause: Cause, where: Mask, field: str | None = None, /, **details: "str | Column"
    ) -> "Batch":
        rows = np.flatnonzero(where & ~self.aside)
        finding = Finding(cause, field, rows, details if len(rows) else {}, self.applying)
        return replace(self, findings=(*self.findings, finding))

    def without(self, cause: Cause, where: Mask, field: str | None = None) -> "Batch":
        """Takes back a finding on some rows, of which a later rule knows better."""
        findings = tuple(
            replace(one, rows=one.rows[~where[one.rows]])
            if (one.cause, one.field) == (cause, field)
            else one
            for one in self.findings
        )
        return replace(self, findings=findings)

    def take(self, rows: Mask) -> "Batch":
        """Only some of the rows, with all that is known about them."""
        position = np.cumsum(rows) - 1

        def narrow(finding: Finding) -> Finding:
            details = {n: d if isinstance(d, str) else d[rows] for n, d in finding.details.items()}
            return replace(
                finding, rows=position[finding.rows[rows[finding.rows]]], details=details
            )

        return replace(
            self,
            table=self.table.take(rows),
            original=self.original[rows],
            values=self.values[rows],
            findings=tuple(map(narrow, self.findings)),
            effects=tuple(
                Effect(e.rule, e.field, position[e.rows[kept]], e.before[kept], e.after[kept])
                for e in self.effects
                if (kept := rows[e.rows]).any()
            ),
            assumed={name: marks[rows] for name, marks in self.assumed.items()},
            edited={name: marks[rows] for name, marks in self.edited.items()},
            erased={name: marks[rows] for name, marks in self.erased.items()},
            keys=self.keys[rows] if len(self.keys) else self.keys,
            has_own_key=None if self.has_own_key is None else self.has_own_key[rows],
            renewed=None if self.renewed is None else self.renewed[rows],
            inner={name: values[rows] for name, values in self.inner.items()},
            stored_by={name: runs[rows] for name, runs in self.stored_by.items()},
            facts={
                of: one.take(rows) if isinstance(one, RowFacts) else one
                for of, one in self.facts.items()
            },
            stored=self.stored[rows] if len(self.stored) else self.stored,
            unreadable=None if self.unreadable is None else self.unreadable[rows],
        )

    def rows_flagged_by(self, rule: Step) -> Integers:
        found = [finding.rows for finding in self.reported if finding.rule is rule]
        return each_once(np.concatenate([self.lines[:0], *found]))

    def rows_touched_by(self, rule: Step) -> Integers:
        return each_once(np.concatenate([self.rows_changed_by(rule), self.rows_flagged_by(rule)]))

    def rows_changed_by(self, rule: Step) -> Integers:
        changed = self.nowhere()
        for effect in self.effects:
            if effect.rule is rule:
                changed[effect.rows] = True
        return np.flatnonzero(changed)

    @cached_property
    def reported(self) -> list[Finding]:
        """The findings worth telling: a row left out has only its reason, a held one no notices."""
        left_out = self.rows_with(Severity.SKIPPED, Severity.DUPLICATE)
        quiet = {Severity.HELD: left_out, Severity.NOTICE: left_out | self.held}
        return [
            replace(finding, rows=finding.rows[~quiet[finding.cause.severity][finding.rows]])
            if finding.cause.severity in quiet
            else finding
            for finding in self.findings
        ]

    def all_problems(self, most: int = MOST_LISTED) -> list[Problem]:
        """Spells out the first rows of each reported finding."""
        return [one for found in self.reported for one in self.problems(found, found.rows[:most])]

    def problems(self, finding: Finding, rows: Integers) -> Iterator[Problem]:
        """Spells out some of a finding's rows."""
        values: str | Column = self.table.first_cell if finding.field is None else ""
        if finding.field and finding.field in self.original:
            values = self.original[finding.field]
        places = self.table.places
        parts: dict[str, Any] = {"value": values, **finding.details}
        lists = {
            name: [part] * len(rows) if isinstance(part, str) else part.iloc[rows].tolist()
            for name, part in parts.items()
        }
        for at, row in enumerate(self.lines[rows].tolist()):
            details = {name: str(items[at]) for name, items in lists.items()}
            if "other" in details:
                details["other"] = places.shown(int(details["other"]))
            line, place, value = places.line(row), places.label(row), details.pop("value")
            yield Problem(finding.cause.code, line, finding.field, value, details, place)
