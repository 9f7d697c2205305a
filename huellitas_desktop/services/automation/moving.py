"""Moves a shop to a server, with all that this computer does for it."""

from dataclasses import dataclass, replace

import peewee as pw

from huellitas_desktop.base.address import Server
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.automation import schedules
from huellitas_desktop.services.automation.schedules import Automation
from huellitas_desktop.services.workspace import backups, drafts
from huellitas_desktop.services.workspace.backups import Contents
from huellitas_desktop.services.workspace.settings import Workspace, switch_database
from huellitas_desktop.shop.database import open_database
from huellitas_desktop.store.backups import transfer
from huellitas_desktop.store.database.lock import writer_lock
from huellitas_desktop.store.records import runs


@dataclass(frozen=True)
class Move:
    here: Contents
    there: Contents
    automation: Automation
    drafts: int

    @property
    def can_bring(self) -> bool:
        return self.here.has_data and not self.there.has_data


def plan(workspace: Workspace, server: Server, progress: Progress) -> Move:
    """Writes nothing."""
    if workspace.is_demo:
        raise Refusal("demo", Message(N_("This is the demo shop. Go back to yours first.")))
    if workspace.address == server:
        raise Refusal("bad-address", Message(N_("The shop is in that database already.")))
    with (
        open_database(workspace.address, progress, create=False) as source,
        open_database(server, progress, create=False) as target,
    ):
        sides = backups.contents(source), backups.contents(target)
    return Move(*sides, schedules.current(workspace), len(drafts.drafts(workspace)))


def move(workspace: Workspace, server: Server, progress: Progress) -> tuple[Workspace, bool]:
    """The old database is left as it is. Also says whether the password will be known next time."""
    before = plan(workspace, server, progress)
    if not before.here.has_data:
        sentence = N_("The database {address} holds nothing to move.")
        raise Refusal("nothing-stored", Message(sentence, address=workspace.address))
    if before.there.has_data:  # it may be this very one, whose lock cannot be taken twice
        raise _in_use(server)
    with (
        open_database(workspace.address, progress, create=True) as source,
        open_database(server, progress, create=True) as target,
    ):
        backups.move_settings_in(workspace, source, progress)
        with writer_lock(source, progress):  # so that no load lands in the old one meanwhile
            _copy(source, target, server, progress)
            moved = replace(workspace, address=server)
            schedules.hand_over(workspace, moved)
            drafts.hand_over(workspace, moved)
            return switch_database(workspace, server)


def _copy(source: pw.Database, target: pw.Database, server: Server, progress: Progress) -> None:
    with backups.as_file(source, progress) as file, writer_lock(target, progress):
        if backups.has_data(target):
            raise _in_use(server)
        transfer.replace_all(file, target, progress)
        runs.mark_interrupted(target)
        progress.check()


def _in_use(server: Server) -> Refusal:
    sentence = N_(
        "The database {address} already holds a shop, and was left alone. Move to an empty one."
    )
    return Refusal("has-data", Message(sentence, address=server))
