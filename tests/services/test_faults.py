"""Real kills, full disks and stopped servers, in the middle of real loads."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from huellitas_desktop.base.address import parse_address
from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.imports import loading
from huellitas_desktop.services.workspace import settings
from huellitas_desktop.tables.run import Status
from tests.support.postgres import free_port
from tests.support.shop import Shop

# The command line, killed on reaching a step for the nth time, or with little room on its disk.
FRAGILE = """
import os, resource, sys
from huellitas_desktop.__main__ import main
from huellitas_desktop.base.progress import Progress
label, times, room, *arguments = sys.argv[1:]
seen, step = [], Progress.step
def fatal(self, name, done=None):
    seen.append(name)
    if seen.count(label) == int(times):
        os.kill(os.getpid(), 9)
    step(self, name, done)
Progress.step = fatal
resource.setrlimit(resource.RLIMIT_FSIZE, (int(room), int(room)))
sys.argv[1:] = arguments
main()
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


def sales(first, last, price):
    lines = (f"{number},2025-01-01,A,1,{price}\n" for number in range(first, last))
    return "id,date,sku,quantity,price\n" + "".join(lines)


def fragile(shop, *arguments, dies_at=("", 1), room=1 << 40):
    words = (*dies_at, room, *arguments, "--db", shop.workspace.address.url)
    command = [sys.executable, "-c", FRAGILE, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@posix
@pytest.mark.parametrize("step", ["Saving the backup", "Updating rows", "Keeping held rows"])
def test_a_kill_leaves_nothing_and_the_run_is_interrupted(shop_on_both, step):
    shop = shop_on_both
    shop.load("sales", sales(25, 50, 1))
    before, path = shop.tables(), shop.file(sales(25, 75, 2) + "99,x,A,1,1\n")
    assert fragile(shop, "import", path, dies_at=(step, 1)).returncode == -9
    assert shop.tables() == before
    shop.load("sales", path, {"added": 25, "updated": 25, "held": 1})
    assert shop.history()[1].status is Status.INTERRUPTED


@posix
def test_a_kill_in_the_middle_of_an_undo_leaves_the_run_loaded(shop_on_both):
    shop = shop_on_both
    run = shop.load("sales", sales(0, 50, 1))
    assert fragile(shop, "undo", run.id, dies_at=("Undoing", 2)).returncode == -9
    assert (len(shop.rows("sales")), shop.history()[0].status) == (50, Status.LOADED)


@posix
@pytest.mark.parametrize(("room", "rows_fit"), [(400_000, False), (1_500_000, True)])
def test_a_full_disk_loads_nothing_and_says_so(shop, room, rows_fit):
    shop.load("sales", sales(0, 50, 1))
    before = shop.tables()
    result = fragile(shop, "import", shop.file(sales(0, 20_000, 2)), "--json", room=room)
    run = json.loads(result.stdout)
    assert (result.returncode, run["status"], bool(run["backup"])) == (1, "failed", rows_fit)
    assert "free space" in run["message"]
    assert shop.tables() == before
    assert shop.history()[0].status in (Status.FAILED, Status.INTERRUPTED)
    assert not list(shop.workspace.home.rglob("*.partial"))


@pytest.mark.parametrize("step", ["Comparing with the database", "Updating rows"])
def test_the_server_stops_in_mid_load_and_the_same_review_loads_later(tmp_path, postgres, step):
    shop = Shop(tmp_path, postgres.url(postgres.new_database()))
    shop.load("sales", sales(25, 50, 1))
    before, attempt, stopped = shop.tables(), shop.attempt("sales", sales(25, 75, 2)), []

    def stop(label, _done):
        if label == step and not stopped:
            stopped.append(postgres.stop())

    try:
        run = loading.load_reviewed(shop.workspace, attempt, Progress(stop))
    finally:
        postgres.start()
    assert (run.status, run.counts.read, shop.tables()) == (Status.FAILED, 0, before)
    assert run.backup in run.message
    shop.another().load(None, Path(run.backup), {"added": 50})
    assert [one.status for one in shop.history()][::-1] in (
        [Status.LOADED],
        [Status.LOADED, Status.INTERRUPTED],
    )
    assert loading.load_reviewed(shop.workspace, attempt, Progress()).counts.added == 25


def test_with_no_server_at_all_the_cleaned_rows_are_still_saved(tmp_path):
    shop = Shop(tmp_path, f"postgresql://x@127.0.0.1:{free_port()}/shop")
    run = shop.run("sales", sales(0, 5, 1))
    assert run.status is Status.FAILED
    shop.another().load(None, Path(run.backup), {"added": 5})


def test_a_server_that_never_answers_times_out(tmp_path, monkeypatch):
    monkeypatch.setattr("huellitas_desktop.store.database.server.CONNECT_SECONDS", 2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        shop = Shop(tmp_path, f"postgresql://x@127.0.0.1:{silent.getsockname()[1]}/shop")
        with pytest.raises(Failure, match=r"timeout.*Check that the server is on"):
            shop.history()


def test_no_secret_of_an_address_is_saved(shop):
    address = parse_address("postgresql://u:one@127.0.0.1/s?sslmode=require&sslpassword=two")
    saved = settings.switch_database(shop.workspace, address)[0].settings.database
    assert saved == "postgresql://u@127.0.0.1:5432/s?sslmode=require"


def test_encryption_that_is_required_is_not_given_up(tmp_path, postgres):
    shop = Shop(tmp_path, postgres.url(postgres.new_database()) + "?sslmode=require")
    with pytest.raises(Failure, match="SSL"):
        shop.history()
