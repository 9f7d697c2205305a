"""Builds reports from the database, and writes their tables."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import peewee as pw

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.formats.writers import csv_file, write_file
from huellitas_desktop.services.workspace.settings import Workspace, settings_in
from huellitas_desktop.shop.database import open_database, open_snapshot
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.parts import part_reports
from huellitas_desktop.shop.parts.parts import PARTS
from huellitas_desktop.shop.reporting import coverage
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.reports import ON_PAPER, REPORTS, Entry
from huellitas_desktop.shop.stock.levels import ledger_of
from huellitas_desktop.store.data import rows
from huellitas_desktop.store.records.fine_prices import mark_price
from huellitas_desktop.tables.report import Ask, Report
from huellitas_desktop.tables.schema import FieldSet, Schema
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType

_HEADLINE_DAYS = 30


@dataclass(frozen=True)
class Headline:
    figure: str
    title: str
    report: str


@contextmanager
def _figures(
    workspace: Workspace, progress: Progress, today: datetime.date | None = None
) -> Iterator[Figures]:
    with open_snapshot(workspace.address, progress) as database:
        yield figures_of(workspace, database, progress, today)


def figures_of(
    workspace: Workspace,
    database: pw.Database,
    progress: Progress,
    today: datetime.date | None = None,
) -> Figures:
    settings = settings_in(workspace, database)
    return Figures(database, KINDS, settings, today or settings.now.date(), progress)


def kinds_for(entry: Entry) -> list[Schema]:
    return [kind for kind in KINDS.values() if entry.needs_field in ("", *kind.names)]


def build(workspace: Workspace, name: str, ask: Ask, progress: Progress) -> Report:
    entry = REPORTS[name]
    offered = {
        "kind": [kind.name for kind in kinds_for(entry)],
        "split": [field.name for field in coverage.splits(KINDS[ask.kind])],
        "spec": [field.name for field in part_reports.specs(PARTS)],
    }
    for option in offered.keys() & set(entry.heeds):
        if (value := getattr(ask, option)) and value not in offered[option]:
            sentence = N_("This report cannot take “{value}”. It can take: {choices}.")
            raise Refusal(
                "no-such-field", Message(sentence, value=value, choices=", ".join(offered[option]))
            )
    if "since" in entry.heeds and ask.since and ask.until and ask.since > ask.until:
        raise Refusal(
            "bad-dates", Message(N_("The first day is after the last. Change one of them."))
        )
    with _figures(workspace, progress, ask.today) as figures:
        report = entry.build(figures, ask)
        if "store" in entry.heeds:
            return replace(report, stores=list(figures.once(ledger_of).stores.values()))
        return report


def build_all(workspace: Workspace, ask: Ask, progress: Progress) -> list[tuple[str, Report]]:
    """Each that has any rows, under its title: for every kind, and in every currency."""
    found = []
    with _figures(workspace, progress, ask.today) as figures:
        for at, entry in enumerate(ON_PAPER):
            progress.step(_("Working out the reports"), at / len(REPORTS))
            kinds = kinds_for(entry) if "kind" in entry.heeds else [KINDS[ask.kind]]
            for kind in kinds:
                one = replace(ask, kind=kind.name, currency=None, split=None)
                report = entry.build(figures, one)
                others = (
                    entry.build(figures, replace(one, currency=c)) for c in report.currencies[1:]
                )
                title = f"{_(entry.group)}: {_(entry.title)}"
                if len(kinds) > 1:
                    title += f" ({kind.label})"
                found += [
                    (title, each.as_charted()) for each in (report, *others) if len(each.rows)
                ]
    return found


def headlines(workspace: Workspace, progress: Progress) -> list[Headline]:
    ask, found = Ask(), []
    with _figures(workspace, progress) as figures:
        days = REPORTS["revenue"].build(figures, ask).rows
        days = days[days["date"].between("0", figures.today.isoformat())]
        if len(days):
            last = datetime.date.fromisoformat(days["date"].max())
            days = days[days["date"] > (last - datetime.timedelta(_HEADLINE_DAYS)).isoformat()]
            title = _("Sales in the {count} days to {day}")
            title = title.format(
                count=_HEADLINE_DAYS, day=display.shown(last.isoformat(), FieldType.DATE)
            )
            totals = days["total"].groupby(days["currency"]).sum().items()
            figure = "\n".join(
                f"{display.shown(int(t), FieldType.MONEY)} {code}" for code, t in totals
            )
            found.append(Headline(figure, title, "revenue"))
        if rows.count(figures.database, KINDS[ask.kind]):
            for name, title in (
                ("reorder", _("Products to reorder")),
                ("outliers", _("Prices to check")),
            ):
                count = len(REPORTS[name].build(figures, ask).rows)
                found.append(Headline(display.number(count), title, name))
    return found


def write_table(report: Report, name: str, target: Path | BinaryIO) -> None:
    table = FieldSet(name, "", tuple(report.fields), for_reading=True)
    if isinstance(target, Path):
        write_file(target, table, [report.rows])
    else:
        csv_file.write(target, table, [report.rows])


def mark_as_fine(
    workspace: Workspace, kind: str, outlier: str, fine: bool, progress: Progress
) -> None:
    """It holds while the item keeps that price."""
    with open_database(workspace.address, progress, create=True) as database:
        mark_price(database, kind, outlier, fine=fine)
