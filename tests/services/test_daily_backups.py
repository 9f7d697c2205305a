import datetime
import shutil
import stat
from dataclasses import replace

import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.home import backups_folder
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data import shop_settings
from huellitas_desktop.services.workspace import backups, daily_backups
from huellitas_desktop.services.workspace.settings import open_workspace
from tests.support.command import run

COLLARS = "sku,name,price\nA,Arnés,10\nC,Collar,20\n"


def begun_earlier(shop):
    shop.load("products", COLLARS)
    shop.sql(f"UPDATE hd_run SET started = '{datetime.datetime.now() - datetime.timedelta(3)}'")


def skus_in(shop, backup):
    copy = shop.another()
    backups.restore(copy.workspace, backup, Progress(), replace=False)
    return copy.table("products", "sku")


def copies(shop):
    return daily_backups.copies(shop.workspace, Progress())


@pytest.fixture
def usb(tmp_path):
    (folder := tmp_path / "usb").mkdir()
    return folder


def choose(shop, folder):
    shop.workspace = daily_backups.choose_second_folder(shop.workspace, folder, Progress())


def test_a_file_and_a_server_alike_are_backed_up_before_the_days_first_load(shop_on_both):
    begun_earlier(shop := shop_on_both)
    assert copies(shop).latest is None
    for sku in "MN":
        shop.load("products", f"sku,name\n{sku},Nuevo\n")
    (today,) = backups_folder().iterdir()
    assert skus_in(shop, today) == ["A", "C"]
    assert datetime.datetime.now(datetime.UTC) - copies(shop).latest < datetime.timedelta(minutes=5)


def test_a_backup_by_hand_is_the_latest_copy_of_its_own_shop_only(shop):
    shop.load("products", COLLARS)
    backups.back_up(shop.workspace, shop.folder / "shop.zip", Progress())
    assert (copies(shop).latest is None, copies(shop.another()).latest) == (False, None)


def test_a_second_folder_gets_a_private_copy_at_once(shop, usb):
    shop.load("products", COLLARS)
    choose(shop, usb)
    (copy,) = usb.glob("Huellitas*/*")
    assert (skus_in(shop, copy), stat.S_IMODE(copy.stat().st_mode)) == (["A", "C"], 0o600)
    assert (open_workspace().settings.second_folder, copies(shop).is_behind) == (str(usb), False)


def test_an_unplugged_folder_stops_no_load_is_not_made_and_catches_up(shop, usb):
    choose(shop, usb)
    shutil.rmtree(usb)
    begun_earlier(shop)
    shop.load("products", "sku,name\nN,Nuevo\n", {"added": 1})
    assert (usb.exists(), copies(shop).is_behind) == (False, True)
    usb.mkdir()
    daily_backups.start_the_day(shop.workspace, Progress())
    (copy,) = usb.glob("*/*")
    assert (skus_in(shop, copy), copies(shop).is_behind) == (["A", "C"], False)


def test_the_second_folder_keeps_fourteen_and_all_that_is_not_ours(shop, usb):
    shop.load("products", COLLARS)
    choose(shop, usb)
    (today,) = usb.glob("*/*")
    for day in range(10, 30):
        today.with_name(today.name.replace(str(datetime.date.today()), f"2020-01-{day}")).touch()
    (theirs := today.with_name("daily_other_2019-01-01_.zip")).touch()
    today.unlink()
    daily_backups.start_the_day(shop.workspace, Progress())
    days = sorted(path.name.split("_")[2] for path in today.parent.iterdir() if path != theirs)
    assert (len(days), days[0], today.exists(), theirs.exists()) == (14, "2020-01-17", True, True)


@pytest.mark.parametrize(("name", "why"), [("absent", "plugged in"), ("home", "another disk")])
def test_a_folder_that_is_no_use_is_refused_and_not_saved(shop, name, why):
    shop.load("products", COLLARS)
    with pytest.raises(Refusal, match=why):
        choose(shop, shop.folder / name)
    assert open_workspace().settings.second_folder == ""


def test_the_demo_stays_out_of_the_second_folder(shop, usb):
    choose(shop, usb)
    shop.workspace = replace(shop.workspace, address=shop.workspace.demo_database)
    begun_earlier(shop)
    daily_backups.start_the_day(shop.workspace, Progress())
    assert list(usb.iterdir()) == []


def test_the_command_names_the_folder_and_stops_it(shop, usb):
    shop.load("products", COLLARS)
    run("backup", "--daily-to", usb)
    assert len(list(usb.glob("*/*.zip"))) == 1
    run("backup", "--daily-to", "")
    assert open_workspace().settings.second_folder == ""
    run("backup", status=2)


def test_a_shop_that_has_only_a_name_replaces_no_backup_and_takes_one_unasked(shop):
    shop.load("products", COLLARS)
    backups.back_up(shop.workspace, good := shop.folder / "shop.zip", Progress())
    shop_settings.change((new := shop.another()).workspace, {"name": "Centro"}, Progress())
    with pytest.raises(Refusal, match="nothing to back up"):
        backups.back_up(new.workspace, good, Progress())
    backups.back_up(new.workspace, named := shop.folder / "named.zip", Progress())
    assert named.is_file()
    backups.restore(new.workspace, good, Progress(), replace=False)
    assert new.table("products", "sku") == ["A", "C"]
