import gzip
import threading

import pytest

from huellitas_desktop.core import limits
from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.recipe import Recipe
from huellitas_desktop.sources import link
from huellitas_desktop.sources.link import LinkSource, download_address
from tests.support.pages import SIGN_IN
from tests.support.postgres import free_port
from tests.support.shop import workbook

SHEETS = "https://docs.google.com/spreadsheets"
TABLE = b"sku,name,price\n007,Collar,5\nA1,Cama,6\n"


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("/d/a-B_1/edit#gid=7", "/d/a-B_1/export?format=csv&gid=7"),
        ("/d/K/edit?gid=7", "/d/K/export?format=csv&gid=7"),
        ("/d/K/edit?gid=0#gid=7&range=A1", "/d/K/export?format=csv&gid=7"),
        ("/u/1/d/K/edit?usp=sharing", "/d/K/export?format=csv"),
        ("/d/K/gviz/tq?tqx=out:csv&gid=3", "/d/K/export?format=csv&gid=3"),
        ("/d/K/edit?resourcekey=0-x", "/d/K/export?format=csv&resourcekey=0-x"),
        ("/d/e/2PACX-1v/pubhtml", "/d/e/2PACX-1v/pub?output=csv"),
        (
            "/d/e/2PACX-1v/pubhtml?gid=4&single=true",
            "/d/e/2PACX-1v/pub?gid=4&single=true&output=csv",
        ),
    ],
)
def test_a_sheets_link_becomes_its_export(given, address):
    assert download_address(f" {SHEETS}{given}\n") == SHEETS + address
    assert download_address(SHEETS.removeprefix("https://") + given) == SHEETS + address


@pytest.mark.parametrize(
    "given",
    ["https://", "http://[x", "http://a:port/", "file:///x", f"{SHEETS}/d/K/gviz/tq?sheet=Hoja2"],
)
def test_what_is_no_usable_link(given):
    with pytest.raises(Refusal, match="not a link"):
        download_address(given)


@pytest.mark.parametrize(
    "body",
    [
        TABLE,
        workbook([["sku", "name"], ["007", "Collar"], ["A1", "Cama"]]),
        b"<html><table><tr><td>sku<td>name<tr><td>007<td>Collar<tr><td>A1<td>Cama</table>",
    ],
    ids=["csv", "xlsx", "html"],
)
def test_a_file_is_followed_through_redirects_and_its_link_is_kept_secret(shop, pages, body):
    pages.pages |= {"/list?token=s3cret": "/moved", "/moved": body}
    run = shop.carry_out((LinkSource(f"{pages.url}/list?token=s3cret"), Recipe(kind="products")))
    assert (shop.table("products", "sku"), run.source.startswith("list (")) == (["007", "A1"], True)
    assert not [
        path
        for path in shop.workspace.home.rglob("*")
        if path.is_file() and b"s3cret" in path.read_bytes()
    ]


def cut_short(request):
    request.send_response(200)
    request.send_header("Content-Length", "999")
    request.end_headers()
    request.wfile.write(TABLE)


def swelling(request):
    request.send_response(200)
    request.send_header("Content-Encoding", "gzip")
    request.end_headers()
    request.wfile.write(gzip.compress(b"a" * 50_000))


def dripping(request):
    request.send_response(200)
    request.end_headers()
    while not threading.Event().wait(0.02):
        request.wfile.write(b"a")


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (SIGN_IN, "choose Share"), (401, "choose Share"), (403, "choose Share"), (404, "nothing at that link"),
        (503, "did not answer"), (cut_short, "stopped part way"), (swelling, "over the limit"), (dripping, "took over"),
        (lambda _request: threading.Event().wait(3), "did not answer"), ("/spreadsheets/d/K/export?format=csv&gid=5", "choose Share"),
    ],
)  # fmt: skip
def test_what_is_not_a_whole_table_loads_nothing(shop, pages, monkeypatch, page, words):
    monkeypatch.setattr(link, "SILENT_SECONDS", 1.5)
    monkeypatch.setattr(link, "TOTAL_SECONDS", 0.5 if page is dripping else 60)
    monkeypatch.setattr(limits, "FILE_BYTES", limits.Limit(10_000, limits.FILE_BYTES.sentence))
    pages.pages["/spreadsheets/d/K/export?format=csv&gid=5"] = page
    run = shop.carry_out((LinkSource(f"{pages.url}/spreadsheets/d/K/edit#gid=5"), Recipe()))
    assert (words in run.message, shop.rows("products"), len(shop.history())) == (True, [], 1), (
        run.message
    )


def test_nobody_listening():
    with pytest.raises(Refusal, match="did not answer"):
        LinkSource(f"http://127.0.0.1:{free_port()}/x").fetch(Progress())
