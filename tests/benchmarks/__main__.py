"""Prints the tables of docs/performance.md."""

import json
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import click

from tests.benchmarks import files, loads
from tests.support.postgres import Postgres, find_programs


def table(first, databases, rows):
    print(f"\n| {' | '.join([*first, *databases])} |\n{'|---' * (len(first) + len(databases))}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def judged(figure, most, digits=2):
    return f"{figure:.{digits}f}" + " (missed)" * bool(most and figure > most)


def report_loads(found):
    sides = list(found.values())
    table(
        ["Load"],
        found,
        (
            [name, *(f"{side[name][0]:.1f} s, {side[name][1]:.0f} MB" for side in sides)]
            for name in sides[0]
        ),
    )
    ratios = [
        [f"{one} ÷ {other}", most, *(judged(side[one][0] / side[other][0], most) for side in sides)]
        for one, other, most in loads.RATIOS
        if other in sides[0]
    ]
    memory = [
        [f"{name}, MB", most, *(judged(side[name][1], most, 0) for side in sides)]
        for name, most in loads.MOST_MEGABYTES.items()
    ]
    table(["Target", "At most"], found, [*ratios, *memory])


def measure_window(folder, postgres, repeats):
    with loads.fresh(folder, postgres) as place:
        for name in ("products.csv", "sales.csv"):
            place.load(folder / name, held=0)
        script = Path(__file__).with_name("window.py")
        runs = [
            json.loads(
                place.run(
                    "xvfb-run", "-a", "-s", "-screen 0 1366x768x24", sys.executable, script, folder
                )[2]
            )
            for _ in range(repeats)
        ]
    return {
        name: (median(run[name][0] for run in runs), most)
        for name, (_seconds, most) in runs[0].items()
    }


@click.command()
@click.option("--rows", default=1_000_000)
@click.option("--repeats", default=3)
@click.option(
    "--rivals",
    metavar="PYTHON",
    help="An interpreter that has dlt; otherwise dlt and pandas are left out.",
)
@click.option("--only", type=click.Choice(["loads", "window"]))
@click.option("--database", type=click.Choice(["SQLite", "PostgreSQL"]))
@click.option(
    "--keep", type=Path, help="A folder in which to keep the generated files for next time."
)
def main(rows, repeats, rivals, only, database, keep):
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).absolute() / str(rows)
        folder.mkdir(parents=True, exist_ok=True)
        # Apart, since a child's peak memory is never counted as less than its parent's.
        subprocess.run([sys.executable, "-m", files.__name__, folder, str(rows)], check=True)
        size = (folder / "sales.csv").stat().st_size / 1e6
        print(
            f"{rows:,} rows, {size:.0f} MB; median of {repeats}; {platform.machine()}, {os.cpu_count()} cores"
        )
        postgres = Postgres(find_programs(), durable=True)
        try:
            servers = {
                name: server
                for name, server in (("SQLite", None), ("PostgreSQL", postgres))
                if database in (None, name)
            }
            if only != "window":
                python = rivals and Path(rivals).absolute()
                report_loads(
                    {
                        name: loads.measure(folder, server, rows, repeats, python)
                        for name, server in servers.items()
                    }
                )
            if only != "loads":
                found = [measure_window(folder, server, repeats) for server in servers.values()]
                table(
                    ["In the window, seconds", "At most"],
                    servers,
                    (
                        [name, most or "", *(judged(side[name][0], most) for side in found)]
                        for name, (_seconds, most) in found[0].items()
                    ),
                )
        finally:
            postgres.remove()


main()
