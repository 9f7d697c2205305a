from dataclasses import replace

import pytest

from huellitas_desktop.base.address import parse_address
from huellitas_desktop.base.errors import Cancelled, Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.automation import destinations, moving, schedules
from huellitas_desktop.services.data import shop_settings
from huellitas_desktop.services.workspace import drafts
from huellitas_desktop.services.workspace.settings import open_workspace
from tests.support.command import run
from tests.support.shop import Shop

CATALOGUE = "sku,name,price,stock\nA,Arnés,10,5\nC,Collar,20,3\n"


@pytest.fixture
def there(postgres, tmp_path):
    return Shop(tmp_path, postgres.url(postgres.new_database()))


def move(shop, there, progress=None):
    return moving.move(shop.workspace, there.workspace.address, progress or Progress())


def test_the_data_and_its_history_arrive_and_the_old_database_stays(shop_on_both, there):
    (shop := shop_on_both).load("products", CATALOGUE)
    dearer = shop.load("products", "sku,price\nA,12\n")
    shop_settings.change(shop.workspace, {"name": "Centro", "currency": "MXN"}, Progress())
    before = shop.exported("products")
    move(shop, there)
    assert open_workspace().address == there.workspace.address
    assert there.exported("products") == before
    assert shop_settings.read(there.workspace, Progress()).currency == "MXN"
    there.undo(dearer)
    assert (there.table("products", "price")[0], shop.exported("products")) == ("10.00", before)


def test_what_this_computer_does_for_the_shop_is_handed_over(shop, there, inbox, deployed):
    shop.load("products", CATALOGUE)
    destinations.save_web_shop(shop.workspace, parse_address(deployed.url), shorten=True)
    schedules.save_job(shop.workspace, schedules.Job(str(inbox), store="Norte"))
    drafts.keep(shop.workspace, "one", "COUNT", "Count", [1])
    saved = schedules.current(shop.workspace)
    run("publish", "webshop", deployed.url)
    move(shop, there)
    assert (schedules.current(there.workspace), schedules.current(shop.workspace)) == (
        saved,
        schedules.Automation(),
    )
    assert [one.id for one in drafts.drafts(there.workspace)] == ["one"]
    run("publish", "webshop", deployed.url, "--db", there.url)
    latest = there.history()[0]
    assert (latest.publishes, latest.counts.unchanged, latest.counts.held) == (True, 2, 0)


def test_a_server_that_holds_a_shop_is_left_alone(shop, there, inbox):
    shop.load("products", CATALOGUE)
    schedules.save_job(shop.workspace, schedules.Job(str(inbox)))
    there.load("products", "sku,name\nZ,Suyo\n")
    with pytest.raises(Refusal, match="already holds a shop"):
        move(shop, there)
    assert there.table("products", "sku") == ["Z"]
    assert open_workspace().address == shop.workspace.address
    assert schedules.current(shop.workspace).jobs


def test_a_move_that_is_cancelled_changes_nothing_and_can_be_made_again(shop, there):
    shop.load("products", CATALOGUE)
    progress = Progress(lambda _label, share: share and share > 0.6 and progress.cancel())
    with pytest.raises(Cancelled):
        move(shop, there, progress)
    assert (there.rows("products"), open_workspace().address) == ([], shop.workspace.address)
    move(shop, there)
    assert there.table("products", "sku") == ["A", "C"]


def test_neither_nothing_nor_the_demo_is_moved(shop, there):
    with pytest.raises(Refusal, match="nothing to move"):
        move(shop, there)
    shop.workspace = replace(shop.workspace, address=shop.workspace.demo_database)
    shop.load("products", CATALOGUE)
    with pytest.raises(Refusal, match="demo"):
        move(shop, there)


def test_the_command_moves_and_never_saves_the_password(shop, there, postgres):
    shop.load("products", CATALOGUE)
    url = there.url.replace("postgres@", f"clerk:{postgres.PASSWORD}@")
    said = run("move", url).output
    assert ("Products: 2" in said, "no keyring" in said, postgres.PASSWORD in said) == (
        True,
        True,
        False,
    )
    assert there.table("products", "sku") == ["A", "C"]
    assert postgres.PASSWORD not in (shop.workspace.home / "settings.json").read_text()
    assert "postgresql://" in run("move", "sqlite:///other.db", status=1).output
