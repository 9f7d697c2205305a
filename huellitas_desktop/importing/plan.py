"""What a load would add, change and hold."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd

from huellitas_desktop.values import columns as col
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.columns import Integers
from huellitas_desktop.values.columns import Mask
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.keys import called
from huellitas_desktop.tables.keys import describe
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values.numbers import written
from huellitas_desktop.tables.problem import ALREADY_STORED
from huellitas_desktop.tables.problem import PRICE_JUMP
from huellitas_desktop.tables.problem import Problem
from huellitas_desktop.tables.problem import Severity
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.run import MOST_LISTED
from huellitas_desktop.tables.run import Change
from huellitas_desktop.tables.run import Counts


class Outcome(IntEnum):
    """In the order of the fields of `Counts`."""

    ADDED = 0
    UPDATED = 1
    UNCHANGED = 2
    DUPLICATE = 3
    SKIPPED = 4
    HELD = 5


_LISTED = slice(MOST_LISTED)
ACCEPTED = (Outcome.ADDED, Outcome.UPDATED, Outcome.UNCHANGED)


@dataclass(frozen=True, eq=False)
class Plan:
    batch: Batch
    rows: pd.DataFrame
    """Every row of the batch as it would be stored, with its key."""
    outcomes: Integers
    """Exactly one `Outcome` for each row, which is why the counts always add up."""
    removed: pd.DataFrame
    """The stored rows that would go."""

    @property
    def kind(self) -> Schema:
        return self.batch.kind

    def where(self, *outcomes: Outcome) -> Mask:
        return np.isin(np.arange(len(Outcome)), outcomes)[self.outcomes]

    @property
    def accepted(self) -> Mask:
        return self.where(*ACCEPTED)

    @cached_property
    def counts(self) -> Counts:
        counts: list[int] = np.bincount(self.outcomes, minlength=len(Outcome)).tolist()
        return replace(Counts(*counts), removed=len(self.removed))

    @property
    def all_held(self) -> bool:
        return self.counts.held > 0 and not self.accepted.any()

    @property
    def matched_runs(self) -> list[int]:
        """The earlier runs whose rows this file holds too."""
        met = self.accepted | self.batch.rows_for(ALREADY_STORED)
        runs = pd.concat([self.batch.stored["run_id"][met], self.removed["run_id"]])
        return sorted(runs.dropna().unique().tolist())

    @cached_property
    def digest(self) -> str:
        """Equal for two plans of one file only if they would do the same."""
        digest = hashlib.sha256(self.outcomes.tobytes())
        updated = self.where(Outcome.UPDATED)
        # A new line depends on the file alone, but a new product's estimate on the catalogue too.
        written = updated if self.kind.has_lines else self.where(Outcome.ADDED, Outcome.UPDATED)
        for frame in (
            self.rows[written],
            self.batch.stored[self.kind.names][updated],
            self.removed,
        ):
            digest.update(pd.util.hash_pandas_object(frame).to_numpy().tobytes())
        return digest.hexdigest()

    @cached_property
    def changed_cells(self) -> tuple[Integers, Integers]:
        """The row and the field, by position, of every changed value. Price jumps come first."""
        updated = np.flatnonzero(self.where(Outcome.UPDATED))
        old, new = self.batch.stored.iloc[updated], self.rows.iloc[updated]
        changed = np.column_stack([col.differs(old[name], new[name]) for name in self.kind.names])
        rows, fields = np.nonzero(changed)
        order = np.argsort(~self.batch.rows_for(PRICE_JUMP)[updated[rows]], kind="stable")
        return updated[rows][order], fields[order]

    def changes(self, part: slice = _LISTED) -> list[Change]:
        rows, fields = (positions[part] for positions in self.changed_cells)
        old, new = self.batch.stored.iloc[rows], self.rows.iloc[rows]
        keys, names = describe(self.kind, new).tolist(), called(self.kind, new).tolist()
        before, after = (
            [written(side[field.name], field.type).tolist() for field in self.kind.fields]
            for side in (old, new)
        )
        jumps = {
            (row, f.field)
            for f in self.batch.findings
            if f.cause is PRICE_JUMP
            for row in np.intersect1d(f.rows, rows).tolist()
        }
        return [
            Change(
                keys[at],
                name := self.kind.names[field],
                before[field][at],
                after[field][at],
                names[at],
                (rows[at], name) in jumps,
            )
            for at, field in enumerate(fields.tolist())
        ]

    def removals(self) -> list[str]:
        return list(describe(self.kind, self.removed.head(MOST_LISTED)).tolist())

    def problems(self, most: int = MOST_LISTED) -> list[Problem]:
        """The gravest first, then by line."""
        found = [
            problem
            for finding in self.batch.reported
            for problem in self.batch.problems(finding, finding.rows[:most])
        ]
        order = list(Severity)
        found.sort(key=lambda problem: (order.index(problem.cause.severity), problem.line))
        return found[:most]

    @cached_property
    def _key_order(self) -> Integers:
        return col.sorted_order(self.rows[KEY])

    @property
    def accepted_keys(self) -> Column:
        """In order."""
        return self.rows[KEY].iloc[self._key_order[self.accepted[self._key_order]]]

    def in_key_order(
        self, label: str, progress: Progress, *outcomes: Outcome
    ) -> Iterator[pd.DataFrame]:
        """In chunks, so that the rows are never in memory twice."""
        order = self._key_order[self.where(*outcomes)[self._key_order]]
        return (self.rows.iloc[order[part]] for part in progress.chunks(label, len(order)))
