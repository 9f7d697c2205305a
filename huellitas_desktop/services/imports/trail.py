"""What an import leaves for tracing and for fixing its held rows."""

import numpy as np
import peewee as pw

from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.store.records import line_records
from huellitas_desktop.tables.problem import Problem, Severity
from huellitas_desktop.tables.run import LeftOutRow, Outcome


def save_effects(database: pw.Database, run_id: int, plan: Plan) -> None:
    for position, effect in enumerate(plan.batch.effects):
        rule, lines = effect.rule, plan.batch.lines[effect.rows]
        sentence = str(rule.sentence(plan.kind))
        line_records.save_effect(
            database, run_id, position, rule.to_json(), sentence, effect.field, lines
        )


def save_left_out(database: pw.Database, run_id: int, plan: Plan, progress: Progress) -> None:
    batch = plan.batch
    positions = np.flatnonzero(plan.where(Outcome.HELD, Outcome.SKIPPED))
    reasons = [f for f in batch.reported if f.cause.severity in (Severity.HELD, Severity.SKIPPED)]
    for part in progress.chunks(_("Keeping held rows"), len(positions)):
        rows = positions[part]
        problems: dict[int, list[Problem]] = {line: [] for line in batch.lines[rows].tolist()}
        for finding in reasons:
            its = np.intersect1d(finding.rows, rows)
            for line, problem in zip(
                batch.lines[its].tolist(), batch.problems(finding, its), strict=True
            ):
                problems[line].append(problem)
        cells = batch.table.cells.iloc[rows].to_numpy().tolist()
        held = (plan.outcomes[rows] == Outcome.HELD).tolist()
        line_records.keep_left_out(
            database, run_id, list(map(LeftOutRow, problems, held, cells, problems.values()))
        )
