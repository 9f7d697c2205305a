"""`huellitas recipes`."""

import json

import click

from huellitas_desktop.base.i18n import _
from huellitas_desktop.cli import terminal
from huellitas_desktop.services.workspace import recipes


@click.command("recipes")
@click.argument("name", required=False)
@click.option("--delete", is_flag=True, help=_("Delete the recipe named."))
@terminal.database_option
def recipes_command(name: str | None, delete: bool, db: str | None) -> None:
    if delete and not name:
        raise click.UsageError(_("Name the recipe to delete."))
    with terminal.working() as progress:
        workspace = terminal.workspace(db, progress)
        if name and delete:
            recipes.delete(workspace, name, progress)
        elif name:
            click.echo(json.dumps(recipes.find(workspace, name, progress).to_json(), indent=2))
        else:
            for saved in recipes.list_recipes(workspace, progress):
                starter = f"  ({_('starter')})" if saved.is_starter else ""
                terminal.print_text(f"{saved.recipe.kind:<9} {saved.name}{starter}")
