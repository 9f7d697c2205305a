"""`huellitas history`."""

import click

from huellitas_desktop.cli import runs, terminal
from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.run import MOST_LISTED, Run
from huellitas_desktop.core.text import shorten
from huellitas_desktop.services import history
from huellitas_desktop.services.settings import open_workspace


@click.command("history", help=_("List the runs, newest first, or show one."))
@click.argument("run", type=int, required=False)
@terminal.json_option
@terminal.database_option
def history_command(run: int | None, as_json: bool, db: str | None) -> None:
    with terminal.working() as progress:
        workspace = open_workspace(db)
        if run is None:
            found = history.list_runs(workspace, progress, whole=as_json)
        else:
            found = [history.one_run(workspace, run, progress, most_rows=0)[0]]
    if as_json:
        terminal.print_json([runs.as_json(one) for one in found])
        return
    if not found:
        terminal.say(_("Nothing has been imported yet."))
    for one in found:
        details = runs.as_lines(one, MOST_LISTED) if run is not None else ()
        terminal.print_text("\n".join([_summary(one), *details]))


def _summary(run: Run) -> str:
    when = f"{run.started.astimezone():%Y-%m-%d %H:%M}"
    what = f"{run.status.label:<11}  {run.kind or '-':<9}  {shorten(run.source, 40)}"
    return f"{run.id:>4}  {when}  {what}  ({runs.counts(run)})"
