"""`huellitas explain`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import click

from huellitas_desktop.base.i18n import _
from huellitas_desktop.cli import run_summary, terminal
from huellitas_desktop.services.history import tracing
from huellitas_desktop.services.history.tracing import Origin, Story
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.tables.schema import Schema


@click.command("explain")
@click.argument("kind", type=terminal.KIND)
@click.argument("key", nargs=-1, required=True)
@terminal.json_option
@terminal.database_option
def explain_command(kind: str, key: tuple[str, ...], as_json: bool, db: str | None) -> None:
    with terminal.working() as progress:
        workspace, title = terminal.workspace(db, progress), " / ".join(filter(None, key))
        stories = tracing.explain(workspace, KINDS[kind], title, progress)
    if as_json:
        terminal.print_json(list(map(_as_json, stories)))
    else:
        terminal.print_text("\n\n".join("\n".join(_lines(KINDS[kind], one)) for one in stories))


def _as_json(story: Story) -> dict[str, Any]:
    values = [
        vars(origin)
        | {
            "run": origin.run.id,
            "source": origin.run.source,
            "who": origin.run.who,
            "started": origin.run.started.isoformat(timespec="seconds"),
        }
        for origin in story.origins
    ]
    removed_by = story.removed_by and story.removed_by.id
    return {"key": story.title, "removed_by": removed_by, "values": values}


def _lines(kind: Schema, story: Story) -> Iterator[str]:
    yield story.title
    for (run, line), origins in groupby(story.origins, lambda one: (one.run, one.line)):
        when = run_summary.started(run)
        heading = _("Run {number}, {when}, by {who}: {source}, line {line}")
        yield heading.format(number=run.id, when=when, who=run.who, source=run.source, line=line)
        for origin in origins:
            yield f"  {kind[origin.field].label}: {origin.value or '-'}"
            yield from (f"      {detail}" for detail in _details(origin))
    if run_that_removed := story.removed_by:
        sentence = _("Removed by run {number}: {source}")
        yield sentence.format(number=run_that_removed.id, source=run_that_removed.source)


def _details(origin: Origin) -> Iterator[str]:
    if origin.original:
        place = origin.column or _("In the file")
        place += f" ({_('page {number}').format(number=origin.page)})" if origin.page else ""
        yield f"{place}: “{origin.original}”"
    if origin.typed is not None:
        yield _("Typed: “{text}”").format(text=origin.typed)
    yield from origin.rules
