"""The `huellitas` command. It never imports Qt, so it runs where there is no screen."""

import click

from huellitas_desktop.base.i18n import _
from huellitas_desktop.cli.backup_commands import backup_command, restore_command
from huellitas_desktop.cli.click_texts import translate_click
from huellitas_desktop.cli.explain_command import explain_command
from huellitas_desktop.cli.export_command import export_command
from huellitas_desktop.cli.generate_commands import generate_command
from huellitas_desktop.cli.history_command import history_command
from huellitas_desktop.cli.import_command import import_command
from huellitas_desktop.cli.publish_commands import publish_command
from huellitas_desktop.cli.recipes_command import recipes_command
from huellitas_desktop.cli.report_command import report_command
from huellitas_desktop.cli.settings_command import settings_command
from huellitas_desktop.cli.supplier_commands import links_command, match_command, reprice_command
from huellitas_desktop.cli.undo_command import undo_command
from huellitas_desktop.cli.watch_commands import schedule_command, watch_command

translate_click()


@click.group(
    help=_("Gets a shop's files into its database. With no command, opens the window."),
    commands=[
        *(import_command, export_command, history_command, undo_command, explain_command),
        *(match_command, links_command, reprice_command),
        *(report_command, backup_command, restore_command, recipes_command),
        *(publish_command, generate_command, watch_command, schedule_command, settings_command),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(package_name="huellitas-desktop")
def huellitas() -> None:
    pass
