"""Whole processes, timed in turn so that a slow minute falls on all of them."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tests.benchmarks.files import KEY

RIVALS = Path(__file__).with_name("rivals.py")
TABLE = (
    "CREATE TABLE sales (sale_id text, date date, store text, sku text, name text, customer_id text, "
    f"quantity integer, price numeric, total numeric, payment_method text, PRIMARY KEY ({', '.join(KEY)}))"
)


@dataclass
class Place:
    """An empty database, and a folder to work in."""

    folder: Path
    url: str
    postgres: object

    def run(self, *command, statuses=(0,)):
        """Returns seconds, peak megabytes and standard output."""
        os.sync()
        if self.postgres:
            self.postgres.sql("postgres", "CHECKPOINT")
        environment = os.environ | {
            "HUELLITAS_HOME": str(self.folder / "home"),
            "HUELLITAS_DB": self.url,
            "RUNTIME__DLTHUB_TELEMETRY": "false",
            "DLT_DATA_DIR": str(self.folder),
        }
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                command, cwd=self.folder, env=environment, stdout=output, stderr=errors
            )
            _pid, status, usage = os.wait4(process.pid, 0)
            seconds, process.returncode = (
                time.perf_counter() - start,
                os.waitstatus_to_exitcode(status),
            )
            output.seek(0), errors.seek(0)
            assert process.returncode in statuses, errors.read().decode()[-2000:]
            return seconds, usage.ru_maxrss / 1024, output.read()

    def load(self, file, **counts):
        seconds, megabytes, output = self.run(
            sys.executable, "-m", "huellitas_desktop", "import", file, "--json"
        )
        result = json.loads(output)
        assert {name: result[name] for name in counts} == counts, result["message"]
        return seconds, megabytes

    def rival(self, rows, *command):
        seconds, megabytes, _output = self.run(*command)
        if self.postgres:
            found = self.postgres.sql(self.url.rpartition("/")[2], "SELECT count(*) FROM sales")
        else:
            with closing(sqlite3.connect(self.folder / "shop.db")) as database:
                found = database.execute("SELECT count(*) FROM sales").fetchall()
        assert found == [(rows,)]
        return seconds, megabytes

    def own_loader(self, file):
        if self.postgres:
            return (
                self.postgres.programs / "psql",
                "-X",
                self.url,
                "-c",
                TABLE,
                "-c",
                f"\\copy sales FROM '{file}' CSV HEADER",
            )
        return "sqlite3", "shop.db", TABLE, f".import --csv --skip 1 '{file}' sales"


@contextmanager
def fresh(files, postgres):
    folder = Path(tempfile.mkdtemp(dir=files))
    name = postgres and postgres.new_database()
    yield Place(folder, postgres.url(name) if postgres else f"sqlite:///{folder}/shop.db", postgres)
    shutil.rmtree(folder)
    if postgres:
        postgres.sql("postgres", f"DROP DATABASE {name} WITH (FORCE)")


def _round(files, postgres, rows, python):
    sales = files / "sales.csv"
    with fresh(files, postgres) as place:
        yield "own loader", place.rival(rows, *place.own_loader(sales))
    for name in ("dlt", "pandas") if python else ():
        with fresh(files, postgres) as place:
            yield name, place.rival(rows, python, RIVALS, name, sales, place.url)
    with fresh(files, postgres) as place:
        yield "first load", place.load(sales, added=rows)
        yield "same file again", place.load(sales, unchanged=rows)
        yield "a tenth changed", place.load(files / "changed.csv", updated=rows // 10)
        yield "100 rows, full database", place.load(files / "hundred.csv", added=100)
    for name, file, added in (
        ("Spanish form", "spanish.csv", rows),
        ("a tenth of the rows", "tenth.csv", rows // 10),
        ("100 rows, empty database", "hundred.csv", 100),
        ("XLSX", "tenth.xlsx", rows // 10),
    ):
        with fresh(files, postgres) as place:
            yield name, place.load(files / file, added=added)
    with fresh(files, None) as place:
        yield (
            "XLSX, openpyxl reading only",
            place.run(sys.executable, RIVALS, "openpyxl", files / "tenth.xlsx")[:2],
        )


def measure(files, postgres, rows, repeats, python):
    """By name: the median seconds, and the highest peak of memory."""
    found = defaultdict(list)
    for _repeat in range(repeats):
        for name, figures in _round(files, postgres, rows, python):
            found[name].append(figures)
    with fresh(files, postgres) as place:
        found["five times the rows, once"].append(place.load(files / "five.csv", added=rows * 5))
    return {
        name: (median(s for s, _m in runs), max(m for _s, m in runs))
        for name, runs in found.items()
    }


RATIOS = [
    ("first load", "dlt", 0.5),
    ("first load", "own loader", 2.5),
    ("same file again", "first load", 1),
    ("a tenth changed", "first load", 1.3),
    ("Spanish form", "first load", 1.25),
    ("first load", "a tenth of the rows", 11),
    ("100 rows, full database", "100 rows, empty database", 1.2),
    ("XLSX", "XLSX, openpyxl reading only", 1),
]
MOST_MEGABYTES = {"first load": 400, "five times the rows, once": 800}
