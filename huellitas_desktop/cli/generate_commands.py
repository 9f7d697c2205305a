"""`huellitas generate`."""

from pathlib import Path

import click

from huellitas_desktop.base.i18n import _
from huellitas_desktop.cli import runs, terminal
from huellitas_desktop.services.imports import generating
from huellitas_desktop.services.workspace import settings
from huellitas_desktop.shop.customers.customers import CUSTOMERS

_seed = click.option("--seed", type=int, help=_("The same seed gives the same data."))


@click.group("generate")
def generate_command() -> None:
    pass


@generate_command.command("customers", help=_("Add invented customers, marked as generated."))
@click.argument("count", type=click.IntRange(1, generating.MOST_CUSTOMERS), metavar="N")
@_seed
@terminal.json_option
@terminal.database_option
def customers_command(count: int, seed: int | None, as_json: bool, db: str | None) -> None:
    runs.carry_out(
        lambda workspace, progress: generating.generate_customers(workspace, count, seed, progress),
        str(CUSTOMERS.label),
        db,
        as_json,
    )


@generate_command.command("demo", help=_("Make a demo shop, in a database file of its own."))
@click.argument("file", type=click.Path(path_type=Path), required=False)
@_seed
def demo_command(file: Path | None, seed: int | None) -> None:
    with terminal.working() as progress:
        workspace = settings.open_workspace()
        path = file or workspace.demo_database.path
        demo = generating.make_demo(workspace, path, seed or 0, progress)
    terminal.say(_("The demo shop is ready. Give this address to --db:"))
    terminal.print_text(demo.address.url)
