"""What a shop stored with each release opens whole. `make.sh` made the files beside this one."""

import csv
import gzip
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import peewee as pw
import pytest

from huellitas_desktop.base.address import LocalFile
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.automation import schedules
from huellitas_desktop.services.history import tracing, undoing
from huellitas_desktop.services.workspace import backups, recipes, settings
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.store import migrations
from huellitas_desktop.store.backups import transfer
from huellitas_desktop.store.database.server import ServerDatabase
from tests.publishing.test_web_shop import reasons
from tests.support.webshop import WebShop

FIRST = Path(__file__).parent / "0.1.0"
TILL = "Nro;Cuando;Plata\n3;05/04/2025;8.500\n"


def with_released_database(shop, web_shop=None, name="huellitas.db.gz"):
    """On a server too, it is at the release's own schema until the product opens it."""
    address = shop.workspace.address
    file = address.path if isinstance(address, LocalFile) else shop.folder / "released.db"
    file.write_bytes(gzip.decompress((FIRST / name).read_bytes()))
    with closing(pw.SqliteDatabase(file)) as released:
        if web_shop:
            released.execute_sql("UPDATE hd_published SET site = ?", [str(web_shop.address)])
        if not isinstance(address, LocalFile):
            with closing(ServerDatabase(address)) as server, server.atomic():
                migrations.migrate(server, up_to=1)
                transfer.replace_all(released, server, Progress())
    shutil.copy(FIRST / "settings.json", shop.workspace.home)
    shop.workspace = settings.open_workspace(address.url)
    return shop


def assert_as_exported(shop):
    for kind in KINDS:
        with (FIRST / f"{kind}.csv").open(encoding="utf-8-sig", newline="") as file:
            exported = list(csv.DictReader(file))
        assert [{name: row[name] for name in exported[0]} for row in shop.rows(kind)] == exported


def test_a_database_is_backed_up_and_goes_on_working(shop_on_both):
    shop = with_released_database(shop_on_both)
    assert_as_exported(shop)
    (kept,) = (shop.workspace.home / "backups").glob("before-upgrade*")
    with (
        zipfile.ZipFile(kept) as archive,
        closing(sqlite3.connect(archive.extract("huellitas.db", shop.folder))) as copy,
    ):
        assert copy.execute(
            "SELECT MAX(version), (SELECT COUNT(*) FROM hd_run) FROM hd_schema"
        ).fetchone() == (1, 10)
    assert shop.report("stock", "item", "on_hand")[:2] == [("007", "14"), ("B2", "3")]
    (story,) = tracing.explain(shop.workspace, PRODUCTS, "007", Progress())
    assert {"$ 1.250,50", "700"} <= {origin.original for origin in story.origins}
    shop.load(
        "sales", "date,name,quantity,total\n" + "2025-02-02,Cama,1,30\n" * 2, {"unchanged": 2}
    )
    shop.load(None, TILL, {"added": 1})
    shop.load(
        "products", "codigo,descripcion,precio\n55,ARNES CH,750\n", {"updated": 1}, supplier="Kira"
    )
    assert shop.table("products", "cost", "cost_currency")[0] == ("750.00", "MXN")


def test_every_run_can_be_undone_with_the_recipe_that_it_saved(shop_on_both):
    shop = with_released_database(shop_on_both)
    for run in shop.history():
        if run.status == "loaded" and not run.publishes:
            undoing.undo(shop.workspace, run.id, Progress())
    assert not any(shop.tables())
    assert [
        one for one in recipes.list_recipes(shop.workspace, Progress()) if not one.is_starter
    ] == []


def test_a_new_sku_a_merge_and_a_deletion_are_traced_and_undone(shop_on_both):
    shop = with_released_database(shop_on_both, name="edited.db.gz")
    assert shop.table("products", "sku", "on_hand") == [("A7", "17")]
    assert shop.report("offers", "item", "supplier", "code") == [("A7", "Kira", "55")]
    (story,) = tracing.explain(shop.workspace, PRODUCTS, "A7", Progress())
    assert [(one.value, one.typed) for one in story.origins if one.field == "sku"] == [
        ("007", None),
        ("A7", "A7"),
    ]
    assert shop.run("products", "sku,stock\nB2,1\n", dry_run=True).counts.held == 1
    for run in shop.history()[:3]:
        shop.undo(run)
    assert_as_exported(shop)
    assert shop.report("stock", "item", "on_hand")[:2] == [("007", "14"), ("B2", "3")]


def test_a_backup(shop_on_both):
    backups.restore(shop_on_both.workspace, FIRST / "backup.zip", Progress(), replace=False)
    assert_as_exported(shop_on_both)
    assert len(shop_on_both.history()) == 10


def test_exports_and_a_recipe(shop_on_both):
    shop = shop_on_both
    for kind in KINDS:
        shop.load(None, FIRST / f"{kind}.csv")
    assert_as_exported(shop)
    recipes.add(shop.workspace, FIRST / "recipe.json", Progress())
    shop.load(None, TILL, {"added": 1})
    assert ("3", "2025-04-05", "8500.00") in shop.table("sales", "sale_id", "date", "total")


def test_settings_and_schedules(shop):
    shutil.copy(FIRST / "automation.json", shop.workspace.home)
    shutil.copy(FIRST / "settings.json", shop.workspace.home)
    (address,) = json.loads((FIRST / "automation.json").read_bytes())["databases"]
    workspace = settings.open_workspace(address)
    (job,) = schedules.current(workspace).jobs
    assert (workspace.settings.theme, job.at, job.recipe) == ("dark", "07:30", "caja")


@pytest.mark.parametrize("edited", [False, True])
def test_the_next_publication_sends_our_changes_and_keeps_the_web_shops(
    shop_on_both, postgres, edited
):
    web_shop = WebShop(postgres, "documented")
    web_shop.sql(
        "INSERT INTO PRODUCTS (nombre, precio, categoria) VALUES "
        f"('Arnés', {999 if edited else 1250.5}, 'Paseo'), ('Cama', 30, 'General'), ('Bol', 12, 'General');"
        """INSERT INTO "Usuario" VALUES (1, 'Ana', 'Paz', 'ana@example.com', 'x', 'Calle 1', NULL, 2)"""
    )
    shop = with_released_database(shop_on_both, web_shop)
    shop.load("customers", "email,address\nana@example.com,Calle 2\n")
    run = web_shop.publish(shop)
    assert (run.counts.updated, reasons(run)) == (
        2,
        {("007", "shop-not-ours")} if edited else set(),
    )
    assert web_shop.products("precio") == [(999 if edited else 1250.5,), (35,), (12,)]
