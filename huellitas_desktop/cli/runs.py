"""A run as the command line prints it."""

from collections.abc import Iterator
from typing import Any

from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.problems import Severity
from huellitas_desktop.core.run import COUNT_TITLES, Run
from huellitas_desktop.kinds import KINDS


def as_json(run: Run) -> dict[str, Any]:
    problems = [
        {
            "line": problem.line,
            "field": problem.field,
            "value": problem.value,
            "code": problem.code,
            "severity": problem.cause.severity,
            "message": problem.message(KINDS[run.kind]),
        }
        for problem in run.problems
        if run.kind
    ]
    return {
        "run": run.id,
        "status": run.status,
        "kind": run.kind,
        "source": run.source,
        **run.counts.to_json(),
        "problems": problems,
        "changes": [
            {"key": change.key, "field": change.field, "old": change.old, "new": change.new}
            for change in run.changes
        ],
        "removals": run.removals,
        "sources": run.sources,
        "backup": run.backup,
        "log": run.log,
        "message": run.message,
        "notes": run.notes,
        "who": run.who,
        "started": run.started.isoformat(timespec="seconds"),
        "seconds": round(run.seconds, 3),
    }


def counts(run: Run) -> str:
    return ", ".join(
        f"{_(COUNT_TITLES[name]).lower()} {count}"
        for name, count in run.counts.to_json().items()
        if count or name == "read"
    )


def as_lines(run: Run, most: int) -> Iterator[str]:
    yield from run.notes
    if run.kind:
        kind = KINDS[run.kind]
        yield from (change.describe(kind) for change in run.changes[:most])
        yield from (problem.describe(kind) for problem in run.problems[:most])
        held = (p.cause for p in run.problems if p.cause.severity is Severity.HELD)
        remedies = dict.fromkeys(remedy for cause in held for remedy in cause.remedies)
        yield from (f"  {answer}    {_(label)}" for label, answer in remedies)
    yield from (_("Removed: {key}").format(key=key) for key in run.removals[:most])
    if max(len(run.changes), len(run.problems), len(run.removals)) > most:
        yield _("There are more: see the log, or add --json.")
    yield from (f"{source or '-'}: {count}" for source, count in run.sources.items())
    if run.message:
        yield run.message
    if run.counts.read or run.counts.removed:
        yield f"{run.status.label}: {counts(run)}"
    for label, value in ((_("Run"), run.id), (_("Backup"), run.backup), (_("Log"), run.log)):
        if value and run.counts.read:
            yield f"{label}: {value}"
