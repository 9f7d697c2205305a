"""`huellitas backup` and `huellitas restore`."""

from pathlib import Path

import click

from huellitas_desktop.base.i18n import _
from huellitas_desktop.cli import terminal
from huellitas_desktop.services.workspace import backups

_file = click.argument("file", type=click.Path(path_type=Path))


@click.command("backup")
@_file
@terminal.database_option
def backup_command(file: Path, db: str | None) -> None:
    with terminal.working() as progress:
        contents = backups.back_up(terminal.workspace(db, progress), file, progress)
    terminal.say(_("Backed up to {path}. {contents}").format(path=file, contents=contents))


@click.command("restore")
@_file
@click.option("--replace", is_flag=True, help=_("Even if the database already holds data."))
@terminal.database_option
def restore_command(file: Path, replace: bool, db: str | None) -> None:
    with terminal.working() as progress:
        workspace = terminal.workspace(db, progress)
        contents, kept = backups.restore(workspace, file, progress, replace=replace)
        terminal.mirror_changes(workspace, progress)
    terminal.say(_("Restored. {contents}").format(contents=contents))
    if kept:
        terminal.say(_("What it replaced is kept in {path}").format(path=kept))
