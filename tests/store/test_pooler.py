"""Everything works through PgBouncer in transaction mode, and leaves nothing in its sessions."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from huellitas_desktop.base.address import parse_address
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.history import tracing
from huellitas_desktop.services.workspace import backups
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.store.database.lock import writer_lock
from huellitas_desktop.tables.run import Status
from tests.services.test_faults import fragile, posix, sales
from tests.support.shop import Shop
from tests.support.webshop import WebShop

LEFT_IN_THE_SESSION = """SELECT
    (SELECT array_agg(name) FROM pg_settings WHERE source = 'session'
        AND name NOT IN ('application_name', 'client_encoding')),
    (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_cursors WHERE name <> ''),
    (SELECT count(*) FROM pg_class WHERE relpersistence = 't'),
    (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid())"""


def test_a_whole_day_on_the_one_session_that_the_web_shop_uses_too(tmp_path, postgres, pooled):
    web_shop = WebShop(postgres, "deployed")
    url = pooled(sessions=1).url(web_shop.name)
    shop, web_shop.address = Shop(tmp_path, url), parse_address(url)

    def assert_as_found():
        with psycopg.connect(url, autocommit=True) as theirs:
            assert theirs.execute(LEFT_IN_THE_SESSION).fetchone() == (None, 0, 0, 0, 0)
            theirs.execute("SELECT * FROM producto")

    assert shop.history() == []
    assert_as_found()
    shop.load(
        "products", "sku,name,price,stock,counted_on\nA,Collar,5,9,2024-03-04\n", save_as="ours"
    )
    later = [shop.load("products", f"sku,price\nA,{price}\n") for price in range(6, 14)]
    shop.load("sales", sales(0, 3, 1))
    shop.undo(later[-1])
    web_shop.publish(shop, {"added": 1})
    assert len(tracing.explain(shop.workspace, PRODUCTS, "A", Progress())[0].origins) > 8
    backups.back_up(shop.workspace, backup := tmp_path / "shop.zip", Progress())
    backups.restore(shop.workspace, backup, Progress(), replace=True)
    assert shop.table("products", "price", "counted_on") == [("12.00", "2024-03-04")]
    assert shop.report("stock", "on_hand") == [("6",)]
    assert_as_found()


def test_only_one_counter_holds_the_lock_and_none_after_it(tmp_path, postgres, pooled):
    shop = Shop(tmp_path, pooled(sessions=2).url(postgres.new_database()))
    with shop.database() as one, shop.database() as other:
        for _turn in range(3):
            with writer_lock(one, None) as first:
                for _try in range(4):
                    with writer_lock(other, None) as second:
                        assert (first, second) == (True, False)
            one, other = other, one


@pytest.mark.parametrize("sessions", [1, 3])
def test_rival_counters_take_turns_in_the_order_of_their_runs(tmp_path, postgres, pooled, sessions):
    shop = Shop(tmp_path, pooled(sessions).url(postgres.new_database()))
    paths = [shop.file(f"sku,name,price\nA,Cama,{price}\n") for price in range(10, 18)]
    with ThreadPoolExecutor(8) as pool:
        runs = sorted(
            pool.map(lambda path: shop.run("products", path), paths), key=lambda run: run.id
        )
    assert [(run.counts.added, run.counts.updated) for run in runs] == [(1, 0)] + [(0, 1)] * 7
    assert [run.status for run in shop.history()] == [Status.LOADED] * 8
    for run in reversed(runs):
        shop.undo(run)
    assert not any(shop.tables())


@posix
def test_the_lock_dies_with_its_process(tmp_path, postgres, pooled):
    shop = Shop(tmp_path, pooled(sessions=2).url(postgres.new_database()))
    path = shop.file(sales(0, 50, 1))
    assert fragile(shop, "import", path, dies_at=("Adding rows", 1)).returncode == -9
    shop.load("sales", path, {"added": 50})
    assert [run.status for run in shop.history()] == [Status.LOADED, Status.INTERRUPTED]
