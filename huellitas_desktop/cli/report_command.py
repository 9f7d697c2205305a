"""`huellitas report`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from huellitas_desktop.base.i18n import _
from huellitas_desktop.cli import terminal
from huellitas_desktop.services.data import reporting
from huellitas_desktop.shop.reports import REPORTS
from huellitas_desktop.tables.report import Ask, Period


@click.command("report", help=_("Write a report's table, as CSV on standard output."))
@click.argument("name", type=click.Choice(list(REPORTS)), metavar="NAME")
@click.option(
    "--kind", type=terminal.KIND, help=_("For prices, outliers and coverage; otherwise products.")
)
@terminal.day_options
@click.option("--period", type=click.Choice([p.value for p in Period]), help=_("For revenue."))
@click.option(
    "--split", metavar="FIELD", help=_("For coverage: source, supplier, store or category.")
)
@click.option("--store", metavar="NAME", help=_("For stock and reorder."))
@click.option("--spec", metavar="FIELD", help=_("For spec-price."))
@click.option("--product", metavar="SKU", help=_("For price-history."))
@click.option(
    "--currency",
    metavar="CUR",
    type=str.upper,
    help=_("Only this currency, in reports that have one."),
)
@terminal.output_option
@terminal.database_option
def report_command(name: str, output: Path | None, db: str | None, **options: Any) -> None:
    given = {option: value for option, value in options.items() if value is not None}
    if unheeded := given.keys() - {"currency", "kind", *REPORTS[name].heeds}:
        raise click.UsageError(
            _("{name} does not take --{option}.").format(name=name, option=min(unheeded))
        )
    given["period"] = Period(given.get("period", Period.DAY))
    with terminal.working() as progress:
        report = reporting.build(terminal.workspace(db, progress), name, Ask(**given), progress)
        if "currency" in given and "currency" in report.rows:
            report = replace(
                report, rows=report.rows[report.rows["currency"] == given["currency"]], note=""
            )
        reporting.write_table(report, name, output or sys.stdout.buffer)
        sys.stdout.flush()
    if report.note:
        terminal.say(report.note)
