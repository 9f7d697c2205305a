"""What is written never lands on a database, is private, and does not pile up."""

import json
import os
import sqlite3
import stat
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.files import writing
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.base.temporary import own_temporary_folder
from huellitas_desktop.importing.answers import Overlap
from huellitas_desktop.services.data.exporting import export
from huellitas_desktop.services.history import run_archive
from huellitas_desktop.services.workspace import backups
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from tests.services.test_faults import fragile, posix, sales
from tests.support.command import run
from tests.support.shop import Shop

LIST = "sku,name,price\nA,Collar,100\nB,Cama,200\n"


def open_to_others(*folders):
    paths = [path for folder in folders for path in (folder, *folder.rglob("*"))]
    return [path.name for path in paths if path.stat().st_mode & 0o077]


@pytest.mark.parametrize(
    "command",
    [
        ["publish", "webshop", "--sql"],
        ["export", "products", "-o"],
        ["report", "stock", "-o"],
        ["backup"],
    ],
    ids=" ".join,
)
def test_no_command_writes_over_a_database(shop, tmp_path, command):
    shop.load("products", LIST)
    other = Shop(tmp_path / "other", f"sqlite:///{tmp_path}/other #1?.csv")
    other.load("products", LIST)
    (tmp_path / "shortcut.csv").symlink_to(shop.workspace.address.path)
    for target in (other.workspace.address.path, tmp_path / "shortcut.csv"):
        assert "is a database" in run(*command, target, status=1).stderr
    assert len(other.rows("products")) == len(shop.rows("products")) == 2


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", "-journal", ".lock"])
def test_nor_does_anything_else_over_its_parts_or_a_damaged_one(shop, ending):
    shop.load("products", LIST)
    path = shop.workspace.address.path
    path.write_bytes(path.read_bytes()[:600])
    with pytest.raises(Refusal, match="is a database"), writing(Path(f"{path}{ending}")):
        pass


@posix
def test_looking_at_a_database_keeps_our_locks_on_it(tmp_path):
    rival = (
        "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN EXCLUSIVE')"
    )
    with closing(sqlite3.connect(path := tmp_path / "a.db")) as database:
        database.executescript("CREATE TABLE t (a); BEGIN IMMEDIATE")
        with pytest.raises(Refusal), writing(path):
            pass
        tried = subprocess.run(
            [sys.executable, "-c", rival, path], capture_output=True, text=True, check=False
        )
    assert "locked" in tried.stderr


@posix
def test_all_that_is_kept_is_private_and_an_export_is_as_the_user_has_it(shop, tmp_path):
    before = os.umask(0o022)
    try:
        (home := shop.workspace.home).rmdir()
        (elsewhere := tmp_path / "elsewhere").mkdir(0o700)
        for database in ([], ["--db", f"sqlite:///{elsewhere}/shop.db"]):
            run("import", shop.file(LIST), *database)
            run("backup", elsewhere / "shop.zip", *database)
            run("restore", elsewhere / "shop.zip", "--replace", *database)
        run("schedule", "add", "http://127.0.0.1/list.csv")
        assert open_to_others(home, elsewhere) == []
        for mode in (0o644, 0o640):
            run("export", "products", "-o", export := tmp_path / "products.csv")
            assert stat.S_IMODE(export.stat().st_mode) == mode
            export.chmod(0o640)
    finally:
        os.umask(before)


@posix
@pytest.mark.parametrize(("mode", "left_open"), [(0o755, ["theirs"]), (0o1777, ["home", "theirs"])])
def test_a_home_that_others_could_read_is_closed(shop, mode, left_open):
    shop.load("products", LIST)
    (home := shop.workspace.home).joinpath("theirs").touch()
    for path in home.rglob("*"):
        path.chmod(0o755)
    home.chmod(mode)
    run("history")
    assert open_to_others(home) == left_open


@posix
@pytest.mark.parametrize(
    ("command", "step"),
    [
        (["backup"], "Saving the backup"),
        (["export", "sales", "-o"], "Exporting"),
        (["restore", "--replace"], "Copying the data"),
    ],
)
def test_what_a_kill_leaves_is_cleared_at_the_next_start(
    shop, tmp_path, monkeypatch, command, step
):
    def leftovers():
        return [
            path
            for folder in (system, shop.workspace.home / "temporary", outputs)
            for path in folder.iterdir()
            if path != target
        ]

    (system := tmp_path / "system").mkdir()
    (outputs := tmp_path / "outputs").mkdir()
    monkeypatch.setenv("TMPDIR", str(system))
    shop.load("sales", sales(0, 50, 1))
    target = outputs / "shop.xlsx"
    run(*(command if "export" in command else ["backup"]), target)
    assert fragile(shop, *command, target, dies_at=(step, 1)).returncode == -9
    assert (len(leftovers()) >= 2, list(system.iterdir())) == (True, [])
    assert fragile(shop, "history").returncode == 0
    assert leftovers() == []


def test_a_living_process_keeps_its_temporary_files(shop):
    with own_temporary_folder(), tempfile.TemporaryDirectory() as folder:
        assert fragile(shop, "history").returncode == 0
        assert Path(folder).is_relative_to(shop.workspace.home)
        assert Path(folder).is_dir()


@pytest.fixture
def little_room(monkeypatch):
    monkeypatch.setattr(run_archive, "ALWAYS_KEPT", 1)
    monkeypatch.setattr(run_archive, "MOST_BYTES", 1)
    monkeypatch.setattr(run_archive, "_MOST_SECONDS", 60)


def test_old_runs_files_go_and_history_gives_them_again_as_they_were(shop_on_both, little_room):
    shop, kept = shop_on_both, []

    def keep(done):
        kept.append((done, Path(done.backup).read_bytes()))
        return done

    keep(shop.load("products", LIST + "C,=Bol,x\n"))
    keep(shop.load("products", LIST.replace("100", "110") + "D,Hueso,3\n"))
    shop.correct("products", "B", sku="B2")
    keep(shop.load("sales", sales(0, 5, 1)))
    keep(shop.load("sales", sales(3, 8, 1), overlap=Overlap.REPLACE))
    shop.load("products", "sku,price\nA,120\nD,4\n")
    assert len(list((shop.workspace.home / "runs").iterdir())) <= 2
    another_counter = replace(shop.workspace, home=shop.folder / "another")
    for workspace in (shop.workspace, another_counter):
        for done, content in kept:
            found = run_archive.with_files(workspace, done, Progress())
            assert (
                Path(found.backup).read_bytes(),
                Path(found.backup).is_relative_to(workspace.home),
            ) == (content, True)
            assert f"Run {done.id}: Loaded" in Path(found.log).read_text()


def test_an_undone_runs_file_is_kept_zipped(shop, little_room):
    first = shop.load("products", LIST)
    content = Path(first.backup).read_bytes()
    for price in (1, 2):
        shop.load("sales", sales(0, 5, price))
    assert not Path(first.backup).exists()
    shop.undo(first)
    shop.load("sales", sales(0, 5, 3))
    assert [path.name for path in Path(first.backup).parent.iterdir()] == ["cleaned.zip"]
    (shown,) = json.loads(run("history", first.id, "--json").stdout)
    assert Path(shown["backup"]).read_bytes() == content


def test_refusals_do_not_pile_up_either(shop, monkeypatch):
    monkeypatch.setattr(run_archive, "MOST_FOLDERS", 3)
    for _again in range(6):
        shop.run("products", "")
    assert len(list((shop.workspace.home / "runs").iterdir())) == 3


def test_only_a_backup_takes_the_place_of_a_backup(shop):
    shop.load("products", "sku,name\nA,Collar\n")
    for _again in range(2):
        backups.back_up(shop.workspace, path := shop.folder / "copia.csv", Progress())
    with pytest.raises(Refusal, match="is a backup"):
        export(shop.workspace, PRODUCTS, path, Progress())
    assert zipfile.is_zipfile(path)
