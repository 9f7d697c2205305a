"""`huellitas backup`, `huellitas restore` and `huellitas move`."""

from pathlib import Path

import click

from huellitas_desktop.base.address import Server
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.cli import terminal
from huellitas_desktop.services.workspace import backups, daily_backups, settings

_PATH = click.Path(path_type=Path)


@click.command("backup")
@click.argument("file", type=_PATH, required=False)
@click.option(
    "--daily-to",
    metavar="FOLDER",
    help=_("From now on, copy the daily backups to this folder too; with “”, to none."),
)
@terminal.database_option
def backup_command(file: Path | None, daily_to: str | None, db: str | None) -> None:
    if file is None and daily_to is None:
        raise click.UsageError(_("Give the file to write, or --daily-to."))
    with terminal.working() as progress:
        workspace = terminal.workspace(db, progress)
        if daily_to is not None:
            folder = Path(daily_to) if daily_to else None
            daily_backups.choose_second_folder(workspace, folder, progress)
            terminal.say(
                _("The daily backups are copied to {path} too.").format(path=folder)
                if folder
                else _("The daily backups are on this computer only.")
            )
        if file:
            contents = backups.back_up(workspace, file, progress)
            terminal.say(_("Backed up to {path}. {contents}").format(path=file, contents=contents))


@click.command("restore")
@click.argument("file", type=_PATH)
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


@click.command("move")
@click.argument("url")
@terminal.database_option
def move_command(url: str, db: str | None) -> None:
    from huellitas_desktop.services.automation import moving

    with terminal.working() as progress:
        server = terminal.workspace(url, progress).address
        if not isinstance(server, Server):
            sentence = N_("Write the server's address like postgresql://user@host/shop.")
            raise Refusal("bad-address", Message(sentence))
        workspace = terminal.workspace(db, progress)
        contents = moving.plan(workspace, server, progress).here
        _moved, is_remembered = moving.move(workspace, server, progress)
    terminal.say(_("Moved to {address}. {contents}").format(address=server, contents=contents))
    for caution in settings.cautions(is_remembered):
        terminal.say(caution)
