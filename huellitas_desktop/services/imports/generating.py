"""Loads invented data. It takes a file's path, so it is a run like any other."""

import csv
import datetime
import io
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from huellitas_desktop.base.address import LocalFile
from huellitas_desktop.base.errors import Cancelled, Refusal
from huellitas_desktop.base.files import writing
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.answers import NO_RECIPE, Older, Only
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.data import shop_settings
from huellitas_desktop.services.imports.loading import Request, import_source
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.shop.customers.customers import CUSTOMERS
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.settings import FIRST_CURRENCY
from huellitas_desktop.sources.invented import customers, shop
from huellitas_desktop.sources.made import MadeSource
from huellitas_desktop.tables.run import Run, Status
from huellitas_desktop.tables.schema import Schema

MOST_CUSTOMERS = 100_000
_DEMO_CUSTOMERS = 200


def invented_customers(count: int, seed: int | None, progress: Progress) -> Request:
    """A stored customer is never overwritten."""
    seed = random.randrange(1_000_000) if seed is None else seed
    title = _("Generated customers (seed {seed})").format(seed=seed)
    return _request(title, CUSTOMERS, customers.customers(count, seed), progress)


def generate_customers(
    workspace: Workspace, count: int, seed: int | None, progress: Progress
) -> Run:
    run = import_source(workspace, *invented_customers(count, seed, progress), progress)
    return replace(run, notes=[run.source])  # how our own file was read is of no interest


def make_demo(workspace: Workspace, path: Path, seed: int, progress: Progress) -> Workspace:
    """Only in a new file, which is there whole or not at all."""
    if path.exists():
        sentence = N_(
            "“{path}” already exists, and was left alone. Delete it, or name another file."
        )
        raise Refusal("exists", Message(sentence, path=path))
    settings = replace(workspace.settings, currency=FIRST_CURRENCY)
    progress.step(_("Inventing the data"))
    requests = [_demo_file(one, progress) for one in shop.year(seed, datetime.date.today())]
    with writing(path, private=True) as partial:
        making = replace(workspace, address=LocalFile(partial), settings=settings)
        for request in (*requests, invented_customers(_DEMO_CUSTOMERS, seed, progress)):
            run = import_source(making, *request, progress)
            if run.status is Status.CANCELLED:
                raise Cancelled
            if run.status is not Status.LOADED:
                raise Refusal("demo", Message("{text}", text=run.message))
        shop_settings.change(making, {"name": vocabulary("demo")["name"]}, progress)
    return replace(workspace, address=LocalFile(path.absolute()))


def _demo_file(file: shop.File, progress: Progress) -> Request:
    names = list(dict.fromkeys(name for row in file.rows for name in row))
    title = " · ".join(filter(None, (_("Demo shop"), file.supplier)))
    source, recipe = _request(
        title, KINDS[file.kind], file.rows, progress, names if file.day else ()
    )
    return source, replace(
        recipe,
        only=None,
        columns={name: name for name in names if file.day},
        dated=file.day.isoformat() if file.day else None,
        supplier=file.supplier or None,
        links=file.links,
        older=Older.REPLACE,
    )


def _request(
    title: str,
    kind: Schema,
    rows: Iterable[Mapping[str, object]],
    progress: Progress,
    names: Sequence[str] = (),
) -> Request:
    """With no `names`, it is headed as an export."""
    writer = csv.DictWriter(text := io.StringIO(), names or kind.names)
    writer.writeheader()
    for row in rows:
        progress.step(_("Inventing the data"))
        writer.writerow(row)
    return MadeSource(title, text.getvalue().encode()), Recipe(
        NO_RECIPE, kind=kind.name, only=Only.ADD
    )
