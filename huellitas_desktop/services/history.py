"""Past runs."""

from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.run import LeftOutRow, Run
from huellitas_desktop.services.settings import Workspace
from huellitas_desktop.store import runs
from huellitas_desktop.store.connection import open_database

_LARGEST_ID = 2**31 - 1


def list_runs(workspace: Workspace, progress: Progress, *, whole: bool = False) -> list[Run]:
    """Newest first. Unless `whole`, without their problems and changes."""
    with open_database(workspace.address, progress, create=False) as database:
        return runs.find(database, whole=whole)


def one_run(
    workspace: Workspace, run_id: int, progress: Progress, most_rows: int | None = None
) -> tuple[Run, list[LeftOutRow]]:
    with open_database(workspace.address, progress, create=False) as database:
        found = runs.find(database, run_id) if 0 < run_id <= _LARGEST_ID else []
        if not found:
            sentence = N_("There is no run {number}. History lists those that there are.")
            raise Refusal("no-such-run", Message(sentence, number=run_id))
        return found[0], runs.left_out(database, run_id, most_rows)
