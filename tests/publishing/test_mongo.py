import datetime
import json
from dataclasses import replace

import keyring
import pytest
from bson import Decimal128

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.publishing import mongo as destination
from huellitas_desktop.publishing.mongo import parse_mongo
from huellitas_desktop.services.automation import destinations, mirroring, schedules, watching
from huellitas_desktop.shop.kinds import KINDS
from tests.support.command import run
from tests.support.keyring import MemoryKeyring

SALES = "sale_id,date,sku,quantity,price\n1,2025-03-04,007,1.5,0.10\n2,2025-03-05,B,2,3\n"
PRODUCTS = "sku,name,price\nA,$Collar,10.50\n"


def mirror(shop, url, **options):
    done = mirroring.mirror(shop.workspace, parse_mongo(url), list(KINDS), Progress(), **options)
    return {name: count for name, count in vars(done.counts).items() if count} or done.message


def test_values_keep_their_types_and_a_repeat_adds_nothing(shop_on_both, mongo):
    shop, url = shop_on_both, mongo.new_url()
    shop.load("sales", SALES)
    shop.load("products", PRODUCTS)
    assert (mirror(shop, url, dry_run=True), mongo.documents(url, "sales")) == ({"added": 3}, [])
    assert (mirror(shop, url), mirror(shop, url)) == ({"added": 3}, {"unchanged": 3})
    sale, product = mongo.documents(url, "sales")[0], mongo.documents(url, "products")[0]
    assert [sale[name] for name in ("date", "sku", "quantity", "total", "store")] == [
        datetime.datetime(2025, 3, 4),
        "007",
        Decimal128("1.5"),
        Decimal128("0.15"),
        None,
    ]
    assert [product[name] for name in ("_id", "name", "price", "active")] == [
        "A",
        "$Collar",
        Decimal128("10.50"),
        True,
    ]
    assert [one.kind for one in shop.history()[:2]] == ["mongo", "mongo"]


def test_after_each_load_and_undo(shop, mongo):
    url = mongo.new_url()
    run("publish", "mongo", url, "--after-each-load")
    run("import", shop.file(PRODUCTS))
    second = json.loads(
        run("import", shop.file("sku,name,price\nA,$Collar,11\nB,Cama,2\n"), "--json").stdout
    )
    assert [str(one["price"]) for one in mongo.documents(url, "products")] == ["11.00", "2.00"]
    run("undo", second["run"])
    assert [str(one["price"]) for one in mongo.documents(url, "products")] == ["10.50"]
    run("publish", "mongo", "--on-demand")
    run("import", shop.file(SALES))
    assert mongo.documents(url, "sales") == []


def test_an_outage_fails_no_load_is_recorded_once_and_is_caught_up(shop, mongo, monkeypatch):
    url = mongo.new_url()
    destinations.save_mirror(shop.workspace, parse_mongo(url), list(KINDS), after_loads=True)
    mongo.stop()
    try:
        with monkeypatch.context() as patched:
            patched.setattr(destination, "CONNECT_SECONDS", 0.2)
            for text in (PRODUCTS, SALES):
                assert "could not be used" in run("import", shop.file(text)).stderr
    finally:
        mongo.start()
    assert [one.status for one in shop.history()] == ["loaded", "failed", "loaded"]
    later = datetime.datetime.now(datetime.UTC) + schedules.RETRY
    assert watching.run_due(shop.workspace, Progress(), now=later).runs[0].counts.added == 3
    assert (
        len(mongo.documents(url, "sales")),
        watching.run_due(shop.workspace, Progress()).runs,
    ) == (2, [])


def test_others_documents_are_never_touched(shop, mongo):
    url, other = mongo.new_url(), shop.another()
    collection = mongo.client[url.rpartition("/")[2]].products
    collection.insert_many([{"_id": "Z"}, {"note": "theirs"}])
    shop.load("products", PRODUCTS)
    assert mirror(shop, url) == {"added": 1}
    other.load("products", "sku,name\nB,Cama\n")
    assert "left alone" in mirror(other, url)
    shop.load("products", "sku,name\nZ,Cama\n")
    assert "left alone" in mirror(shop, url)
    assert (collection.count_documents({}), collection.find_one("Z")) == (3, {"_id": "Z"})


def test_a_password_is_used_and_never_written_down(shop, mongo):
    url, secret = mongo.new_url(), "p@ss/w:rd"
    mongo.client[url.rpartition("/")[2]].command(
        "createUser", "clerk", pwd=secret, roles=["readWrite"]
    )
    address = parse_mongo(url.replace("//", f"//clerk:{secret}@"))
    with pytest.raises(Refusal, match="no keyring"):
        destinations.save_mirror(shop.workspace, address, ["products"], after_loads=True)
    keyring.set_keyring(MemoryKeyring())
    destinations.save_mirror(shop.workspace, address, ["products"], after_loads=True)
    shop.load("products", PRODUCTS)
    assert mirroring.catch_up(shop.workspace, Progress()).counts.added == 1
    wrong = mirroring.mirror(
        shop.workspace, replace(address, password="p@ss-wrong"), ["products"], Progress()
    )
    assert "Authentication failed" in wrong.message
    assert not [
        path
        for path in shop.workspace.home.rglob("*")
        if path.is_file() and b"p@ss" in path.read_bytes()
    ]


@pytest.mark.parametrize(
    "url",
    [
        "localhost",
        "postgresql://x/y",
        "mongodb://",
        "mongodb://127.0.0.1:port/x",
        "mongodb://127.0.0.1/a.b",
    ],
)
def test_a_bad_address_is_explained(url):
    assert "address" in run("publish", "mongo", url, status=1).stderr


@pytest.mark.parametrize("defined_in", ["admin", "its own"])
def test_a_user_is_found_in_admin_or_in_the_addresss_database(shop, mongo, defined_in):
    url = mongo.new_url()
    name = url.rpartition("/")[2]
    roles = [{"role": "readWrite", "db": name}]
    mongo.client["admin" if defined_in == "admin" else name].command(
        "createUser", name, pwd="s3cret", roles=roles
    )
    shop.load("products", "sku,name\nA,Cama\n")
    told = run("publish", "mongo", url.replace("//", f"//{name}:wrong@"), status=1).stderr
    assert ("authSource" in told, "is on" in told) == (True, False)
    run("publish", "mongo", url.replace("//", f"//{name}:s3cret@"))
    assert len(mongo.documents(url, "products")) == 1
