import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from huellitas_desktop.base.address import LocalFile, parse_address
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.imports import loading
from huellitas_desktop.store import connection
from huellitas_desktop.store.database.lock import writer_lock
from huellitas_desktop.tables.run import Run
from tests.support.postgres import free_port

LIST = "sku,name,price\nA,Collar,10\nB,Cama,20\n"
NEXT_LIST = "sku,name,price\nA,Collar,12\nC,Bol,5\n"


def cancelling_at(step):
    progress = Progress(lambda label, _done: progress.cancel() if label == step else None)
    return progress


def test_the_backup_holds_the_files_rows_as_stored(shop):
    shop.load("products", "sku,name,price,brand\nB,Cama,20,Kira\nZ,Otro,1,\n")
    run = shop.load("products", "sku,name,price\nB,,25\nA,Collar,10\nC,Bol,doce\n")
    copy = shop.another()
    copy.load(None, Path(run.backup), {"added": 2})
    assert copy.rows("products") == shop.rows("products")[:2]


def test_the_log_accounts_for_the_run(shop):
    text = "order_id,name,quantity,price,currency\n1,Cama,2,10.25,ARS\n2,Bol,1.5,4,USD\n3,Red,x,1,ARS\n"
    log = " ".join(Path(shop.load("orders", text).log).read_text(encoding="utf-8").split())
    for expected in (
        "Read: 3 Added: 2",
        "Held: 1",
        "Units: 3.5 Value: 20.50 ARS, 6.00 USD",
        "Time taken:",
        "Held: 1 Not a number",
        "passed Shipped before it was ordered",
        "2 Fill a missing total",
        "Line 4 (held): Quantity “x” is not a number",
    ):
        assert expected in log


def test_a_dry_run_writes_nothing_at_all(shop):
    run = shop.run("products", LIST, dry_run=True)
    assert (run.status, run.id, run.counts.added) == ("dry-run", None, 2)
    assert shop.run("products", b"", dry_run=True).status == "refused"
    assert list(shop.workspace.home.iterdir()) == []


def test_looking_at_a_new_server_creates_no_tables(shop, postgres):
    name = postgres.new_database()
    shop.workspace = replace(shop.workspace, address=parse_address(postgres.url(name)))
    assert shop.run("products", LIST, dry_run=True).counts.added == 2
    assert (shop.rows("products"), shop.history()) == ([], [])
    assert postgres.sql(name, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n\r\n", "is empty"),
        (b"sku,name,price\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "picture is damaged"),
        (b"%PDF-1.7\nname,price\nA,1\n", "PDF is damaged"),
        (bytes(500), "not a table"),
        (b"PK\x03\x04 cut short", "damaged"),
        (Path("nowhere.csv"), "“nowhere.csv” was not found"),
        (Path(__file__).parent, "is a folder"),
    ],
)
def test_bad_input_is_refused_in_plain_words_and_recorded(shop, content, words):
    run = shop.run("products", content)
    assert (run.status, run.backup, shop.rows("products")) == ("refused", None, [])
    assert words in run.message
    assert [(r.status, r.message) for r in shop.history()] == [("refused", run.message)]


def test_a_locked_file(shop, monkeypatch):
    path, real_open = shop.file(LIST), Path.open

    def locked(self, *args, **kwargs):  # what Windows raises for a file that Excel holds
        if self == path:
            raise PermissionError(13, "The process cannot access the file")
        return real_open(self, *args, **kwargs)

    monkeypatch.setattr(Path, "open", locked)
    assert "Close it in any other program" in shop.run("products", path).message


def test_a_file_name_in_another_encoding(shop):
    path = shop.file(LIST, os.fsdecode("años.csv".encode("latin-1")))
    assert shop.load("products", path).source == "a\ufffdos.csv"


def test_every_row_held_loads_nothing_and_says_why(shop):
    run = shop.load("products", "sku,name,price\nA,Cama,doce\n", {"held": 1})
    assert (run.status, run.backup, shop.history()[0].problems) == ("refused", None, run.problems)


def test_an_unreachable_server(shop):
    address = parse_address(f"postgresql://ana:s3cret@127.0.0.1:{free_port()}/shop")
    shop.workspace = replace(shop.workspace, address=address)
    run = shop.run("products", LIST)
    assert (run.status, "Check that the server is on" in run.message) == ("failed", True)
    assert "s3cret" not in run.message + Path(run.log).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", ["no/such/folder.db", "list.csv"])
def test_an_unusable_database_file_is_left_alone(shop, path):
    source = shop.file(LIST * 20, "list.csv")
    shop.workspace = replace(shop.workspace, address=LocalFile(shop.folder / path))
    run = shop.run("products", source)
    assert (run.status, "could not be used" in run.message) == ("failed", True)
    assert source.read_text() == LIST * 20


def test_a_database_locked_by_another_program(shop, monkeypatch):
    shop.load("products", LIST)
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.05)
    other = sqlite3.connect(shop.workspace.address.path)
    other.execute("BEGIN EXCLUSIVE")
    assert "locked by another program" in shop.run("products", NEXT_LIST).message
    other.close()


@pytest.mark.parametrize(
    "step", ["Reading the file", "Saving the backup", "Adding rows", "Updating rows"]
)
def test_cancelling_leaves_the_data_as_it_was(shop_on_both, step):
    shop = shop_on_both
    shop.load("products", LIST)
    before = shop.rows("products")
    assert shop.run("products", NEXT_LIST, cancelling_at(step)).status == "cancelled"
    assert shop.rows("products") == before
    assert [(run.status, run.counts.read) for run in shop.history()] == [
        ("cancelled", 0),
        ("loaded", 2),
    ]


def test_a_failure_late_in_the_load_undoes_its_start_and_keeps_the_cleaned_rows(shop_on_both):
    shop = shop_on_both
    shop.load("products", LIST)
    before = shop.rows("products")
    shop.sql("DROP TABLE hd_run_match")
    run = shop.run("products", NEXT_LIST)
    assert (run.status, shop.history()[0].status, shop.rows("products")) == (
        "failed",
        "failed",
        before,
    )
    assert "Bol" in Path(run.backup).read_text(encoding="utf-8")


def test_a_review_overtaken_by_another_load_is_shown_again(shop_on_both):
    shop = shop_on_both
    reviewed = shop.attempt("products", NEXT_LIST)
    shop.load("products", LIST)
    fresh = loading.load_reviewed(shop.workspace, reviewed, Progress())
    assert (reviewed.plan.counts.updated, fresh.plan.counts.updated, len(shop.history())) == (
        0,
        1,
        1,
    )
    shop.load("products", "sku,name\nZ,Unrelated\n")
    assert isinstance(loading.load_reviewed(shop.workspace, fresh, Progress()), Run)
    assert shop.table("products", "price") == ["12.00", "20.00", "5.00", ""]


def test_rivals_on_a_new_database_load_each_row_once(shop_on_both):
    path = shop_on_both.file(LIST)
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: shop_on_both.run("products", path), range(4)))
    assert sorted((run.counts.added, run.counts.unchanged) for run in runs) == [(0, 2)] * 3 + [
        (2, 0)
    ]


def test_the_wait_for_the_lock_can_be_cancelled(shop_on_both):
    with shop_on_both.database() as database, writer_lock(database, Progress()):
        run = shop_on_both.run(
            "products", LIST, cancelling_at("Waiting for another import to finish")
        )
    assert (run.status, shop_on_both.rows("products")) == ("cancelled", [])


def test_a_run_is_running_only_while_someone_holds_the_lock(shop_on_both):
    shop, seen = shop_on_both, []

    def look(label, _done):
        if label == "Adding rows":
            rival = threading.Thread(target=lambda: seen.append(shop.history()[0].status))
            rival.start()
            rival.join()

    shop.run("products", LIST, Progress(look))
    shop.sql("UPDATE hd_run SET status = 'running'")
    assert [*seen, shop.history()[0].status] == ["running", "interrupted"]
