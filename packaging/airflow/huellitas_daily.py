"""Each morning: load the drop folder, mirror to MongoDB, and write the daily-sales report.

Its settings are Airflow Variables; see docs/automation.md. Huellitas runs as a command, in an
environment of its own, so neither program's libraries constrain the other's.
"""

import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path

from airflow.sdk import Variable, dag, task

_ROWS_HELD = 3  # they wait for a person, on Home; the rest is loaded


def huellitas(*arguments: str) -> None:
    command = Variable.get("huellitas_command", default="huellitas")
    done = subprocess.run([command, *arguments], capture_output=True, text=True, check=False)
    print(done.stderr)
    if done.returncode not in (0, _ROWS_HELD):
        raise RuntimeError(f"huellitas {arguments[0]} ended with status {done.returncode}")


@dag(
    schedule="0 9 * * *",
    start_date=datetime(2025, 1, 1, tzinfo=UTC),
    catchup=False,
    max_active_runs=1,
    default_args={"retries": 2, "retry_delay": timedelta(minutes=5)},
)
def huellitas_daily() -> None:
    @task
    def load() -> None:
        huellitas("watch", Variable.get("huellitas_inbox"), "--once")

    @task
    def mirror() -> None:
        huellitas("publish", "mongo", Variable.get("huellitas_mongo"))

    @task
    def report(ds: str | None = None) -> None:
        folder = Path(Variable.get("huellitas_reports"))
        folder.mkdir(parents=True, exist_ok=True)
        day = ds or f"{datetime.now(UTC):%Y-%m-%d}"  # a run started by hand may have no date
        huellitas("report", "daily-sales", "--output", str(folder / f"daily-sales_{day}.csv"))

    load() >> [mirror(), report()]  # the report does not wait on MongoDB


huellitas_daily()
