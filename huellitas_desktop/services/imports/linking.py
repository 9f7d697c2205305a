"""What the linking screen and `huellitas match` show, and what the screen's decisions become."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing import run as stages
from huellitas_desktop.importing.attempt import Attempt
from huellitas_desktop.services.data import by_hand
from huellitas_desktop.services.data.catalogue import Listed, listed_in
from huellitas_desktop.services.workspace.settings import Workspace, desk_in
from huellitas_desktop.shop.catalogue.proposals.for_rows import Proposal, proposals
from huellitas_desktop.shop.database import open_snapshot
from huellitas_desktop.shop.editing.products import add_products
from huellitas_desktop.tables.run import Status
from huellitas_desktop.values import columns as col


@dataclass(frozen=True)
class Proposed:
    items: list[Proposal]
    catalogue: dict[str, Listed]
    """By sku."""


def propose(workspace: Workspace, attempt: Attempt, progress: Progress) -> Proposed:
    """Writes nothing. Whatever stops the file short of its products is raised."""
    with open_snapshot(workspace.address, progress) as database:
        shop = desk_in(workspace, database, progress).surroundings
        attempt, batch = stages.identified(attempt, shop)
        progress.step(_("Looking in the catalogue"))
        found = proposals(batch, shop.context(attempt))
        return Proposed(found, {one.sku: one for one in listed_in(database)})


def add_as_products(workspace: Workspace, items: Sequence[Proposal], progress: Progress) -> None:
    """For lines of orders and sales, as a run of its own. A supplier's code is not our sku."""
    wanted = pd.DataFrame(
        {
            "sku": col.texts(one.code for one in items),
            "free_sku": col.texts("" if one.supplier else one.code for one in items),
            "name": col.texts(one.name for one in items),
        }
    )
    run = by_hand.edit_now(workspace, partial(add_products, wanted), progress)
    if run.status is not Status.LOADED:
        raise Refusal("not-added", Message("{text}", text=run.message))
