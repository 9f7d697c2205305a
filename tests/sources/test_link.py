import datetime
import gzip
import threading
from urllib.parse import quote

import pytest

from huellitas_desktop.base import limits
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.sources import link
from huellitas_desktop.sources.link import LinkSource
from huellitas_desktop.sources.link_addresses import download_address
from huellitas_desktop.sources.translator import Translator
from tests.support.pages import SIGN_IN, Pages
from tests.support.postgres import free_port
from tests.support.shop import workbook

SHEETS = "https://docs.google.com/spreadsheets"
TABLE = b"sku,name,price\n007,Collar,5\nA1,Cama,6\n"


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("/d/a-B_1/edit#gid=7", "/d/a-B_1/export?format=xlsx&gid=7"),
        ("/d/K/edit?gid=7", "/d/K/export?format=xlsx&gid=7"),
        ("/d/K/edit?gid=0#gid=7&range=A1", "/d/K/export?format=xlsx&gid=7"),
        ("/u/1/d/K/edit?usp=sharing", "/d/K/export?format=xlsx"),
        ("/d/K/gviz/tq?tqx=out:csv&gid=3", "/d/K/export?format=xlsx&gid=3"),
        ("/d/K/edit?resourcekey=0-x", "/d/K/export?format=xlsx&resourcekey=0-x"),
        ("/d/e/2PACX-1v/pubhtml", "/d/e/2PACX-1v/pub?output=xlsx"),
        (
            "/d/e/2PACX-1v/pubhtml?gid=4&single=true",
            "/d/e/2PACX-1v/pub?gid=4&single=true&output=xlsx",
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
        (lambda _request: threading.Event().wait(3), "did not answer"), ("/spreadsheets/d/K/export?format=xlsx&gid=5", "choose Share"),
    ],
)  # fmt: skip
def test_what_is_not_a_whole_table_loads_nothing(shop, pages, monkeypatch, page, words):
    monkeypatch.setattr(link, "SILENT_SECONDS", 1.5)
    monkeypatch.setattr(link, "TOTAL_SECONDS", 0.5 if page is dripping else 60)
    monkeypatch.setattr(limits, "FILE_BYTES", limits.Limit(10_000, limits.FILE_BYTES.sentence))
    pages.pages["/spreadsheets/d/K/export?format=xlsx&gid=5"] = page
    run = shop.carry_out((LinkSource(f"{pages.url}/spreadsheets/d/K/edit#gid=5"), Recipe()))
    assert (words in run.message, shop.rows("products"), len(shop.history())) == (True, [], 1), (
        run.message
    )


def test_nobody_listening():
    with pytest.raises(Refusal, match="did not answer"):
        LinkSource(f"http://127.0.0.1:{free_port()}/x").fetch(Progress())


DRIVE = "https://drive.usercontent.google.com/download?id=1a-B_c{}&export=download&confirm=t"


@pytest.mark.parametrize(
    ("given", "address"),
    [
        ("https://drive.google.com/file/d/1a-B_c/view?usp=sharing", DRIVE.format("")),
        ("drive.google.com/file/u/1/d/1a-B_c/edit?resourcekey=0-x", DRIVE.format("&resourcekey=0-x")),
        ("https://drive.google.com/open?id=1a-B_c", DRIVE.format("")),
        ("https://www.dropbox.com/s/k/lista.xlsx?dl=0", "https://www.dropbox.com/s/k/lista.xlsx?dl=1"),
        ("https://www.dropbox.com/scl/fi/k/a.csv?rlkey=r&st=s&dl=0", "https://www.dropbox.com/scl/fi/k/a.csv?rlkey=r&st=s&dl=1"),
        ("https://www.dropbox.com/scl/fi/k/a.csv?rlkey=r", "https://www.dropbox.com/scl/fi/k/a.csv?rlkey=r&dl=1"),
        ("https://example.com/open?id=3&dl=0", "https://example.com/open?id=3&dl=0"),
    ],
)  # fmt: skip
def test_a_shared_files_link_becomes_its_download(given, address):
    assert download_address(given) == address


def test_drive_and_dropbox_links_load_and_keep_their_secrets(shop, pages):
    pages.pages |= {
        "/download?id=s3cret&export=download&confirm=t": TABLE,
        "/scl/fi/k/a.csv?rlkey=s3cret&dl=1": TABLE,
    }
    for path in ("/file/d/s3cret/view", "/scl/fi/k/a.csv?rlkey=s3cret&dl=0"):
        run = shop.carry_out((LinkSource(pages.url + path), Recipe(kind="products")))
        assert (run.counts.read, "s3cret" in run.source) == (2, False)


def three_tabs(created):
    def adjust(book):
        book.properties.created = datetime.datetime(2025, 1, created)
        book.active["C2"].number_format = "0"
        for name, price in (("Año - B", 2), ("B", 3)):
            book.create_sheet(name)
            for row in (["sku", "name", "price"], ["A", "Cama", price]):
                book[name].append(row)

    return workbook([["sku", "name", "price"], ["A", "Cama", 1250.49]], adjust)


def called(name):
    def reply(request):
        request.send_response(200)
        request.send_header(
            "Content-Disposition", f"attachment; filename=\"x.csv\"; filename*=UTF-8''{quote(name)}"
        )
        request.end_headers()
        request.wfile.write(b"sku,name,price\nA,Cama,1250\n")

    return reply


@pytest.mark.parametrize(
    ("tab", "name", "price"),
    [
        ("", "", "1250.49"),
        ("&gid=7", "Lista - Año - B.csv", "2.00"),
        ("&gid=7", "Lista - mayo - B.csv", "3.00"),
    ],
)
def test_a_sheet_gives_its_tabs_real_values_and_the_same_bytes_each_time(
    shop, pages, tab, name, price
):
    source, export = (
        LinkSource(f"{pages.url}/spreadsheets/d/K/edit?usp=sharing{tab}"),
        "/spreadsheets/d/K/export?format=",
    )
    pages.pages |= {f"{export}xlsx{tab}": three_tabs(1), f"{export}csv{tab}": called(name)}
    first = shop.carry_out((source, Recipe(kind="products")))
    assert shop.table("products", "price") == [price], first.message
    pages.pages[f"{export}xlsx{tab}"] = three_tabs(2)
    assert shop.carry_out((source, Recipe(kind="products"))).source_hash == first.source_hash


def test_a_tab_that_cannot_be_told_is_never_guessed(pages):
    export = "/spreadsheets/d/K/export?format="
    pages.pages |= {f"{export}xlsx&gid=7": three_tabs(1), f"{export}csv&gid=7": TABLE}
    with pytest.raises(Refusal, match="could not be told"):
        LinkSource(f"{pages.url}/spreadsheets/d/K/edit#gid=7").fetch(Progress())


def test_an_untrusted_certificate_is_called_that(certificate, monkeypatch):
    server = Pages(certificate)
    server.pages["/a.csv"] = TABLE
    try:
        with pytest.raises(Refusal, match=r"certificate is not trusted \(self.signed") as refused:
            LinkSource(f"{server.url}/a.csv").fetch(Progress())
        assert "internet" not in str(refused.value)
        (translator := Translator("libretranslate", server.url)).learn(["dog"], "es", Progress())
        assert "certificate is not trusted" in translator.failure
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate.public))
        assert LinkSource(f"{server.url}/a.csv").fetch(Progress()) == TABLE
    finally:
        server.stop()
