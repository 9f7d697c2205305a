import datetime
import io
import multiprocessing
import time
import zipfile

import pytest
import xlwt
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from huellitas_desktop.base.errors import Cancelled
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.formats import own_process
from tests.support.ods import Raw, ods
from tests.support.shop import codes, workbook

HEADER = ["sku", "name", "price"]


def edited(book, old, new):
    content = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as before, zipfile.ZipFile(content, "w") as after:
        assert any(old in before.read(name) for name in before.namelist())
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return content.getvalue()


def test_an_old_excel_file(shop):
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Hoja")
    for at, header in enumerate(["store", "id", "date", "total"]):
        sheet.write(2, at + 1, header)
    sheet.write_merge(3, 4, 1, 1, "Sur")
    for row in (3, 4):
        sheet.write(row, 2, row)
        sheet.write(row, 3, datetime.date(2025, 4, row), xlwt.easyxf(num_format_str="DD/MM/YY"))
        sheet.write(row, 4, 1.125)
    book.save(content)
    shop.load("sales", content.getvalue())
    assert shop.table("sales", "store", "sale_id", "date", "total") == [
        ("Sur", "3", "2025-04-03", "1.13"), ("Sur", "4", "2025-04-04", "1.13"),
    ]  # fmt: skip


def test_dates_in_the_1904_system(shop):
    rows = [["id", "date", "total"], [1, datetime.datetime(2025, 4, 3, 23, 59), 5]]
    shop.load("sales", workbook(rows, lambda book: setattr(book, "epoch", CALENDAR_MAC_1904)))
    assert shop.table("sales", "date") == ["2025-04-03"]


def test_merged_ranges(shop):
    def merge(book):
        for cells in ("A1:D1", "A3:D3", "C4:D5"):
            book.active.merge_cells(cells)

    rows = [
        ["Lista"],
        ["sku", "name", "category", "brand"],
        ["Gatos"],
        ["A", "a", "Sol"],
        ["B", "b"],
        ["C", "c"],
    ]
    shop.load("products", workbook(rows, merge), {"added": 3, "skipped": 1})
    assert shop.table("products", "category", "brand") == [
        ("Sol", "Sol"),
        ("Sol", "Sol"),
        ("Gatos", ""),
    ]


def test_formulas_and_errors(shop):
    book = workbook(
        [
            HEADER,
            ["A", "a", "=2*3"],
            ["B", "b", '=""'],
            ["C", "c", "=1+1"],
            ["D", "#N/A", 1],
            ["=1", "=2", "=3"],
        ]
    )
    book = edited(book, b"<f>2*3</f><v></v>", b"<f>2*3</f><v>6</v>")
    book = edited(book, b'<c r="C3">', b'<c r="C3" t="str">')
    run = shop.load("products", book, {"added": 2, "held": 3})
    assert sorted(set(codes(run))) == [
        (4, "unsaved-formula"),
        (5, "cell-error"),
        (6, "unsaved-formula"),
    ]
    assert shop.table("products", "price") == ["6.00", ""]


@pytest.mark.parametrize(
    ("look", "currency"),
    [('"$"#,##0.00', "ARS"), ("[$$-2C0A] #,##0.00", "ARS"), ("[$USD] 0.00", "USD"), ('"U$S" 0', "USD"),
     ('#,##0.00\\ "€"', "EUR"), ("[$€-2]\\ 0;[Red]-0", "EUR"), ('0 "kg"', "ARS")],
)  # fmt: skip
def test_what_a_number_format_shows_is_kept(shop, look, currency):
    def style(book):
        book.active["A2"].number_format, book.active["C2"].number_format = "00000", look

    shop.load("products", workbook([HEADER, [417, "a", 1.125]], style))
    assert shop.table("products", "sku", "price", "currency") == [("00417", "1.13", currency)]


def test_open_document_details(shop):
    def cell(attributes, text):
        return Raw(f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")

    rows = [
        ["category", *HEADER],
        [
            cell('office:value-type="string" table:number-rows-spanned="2"', "Gatos"),
            cell('office:value-type="float" office:value="417"', "00417"),
            "a",
            cell('office:value-type="currency" office:currency="EUR" office:value="1.5"', "1,50 €"),
        ],
        [Raw("<table:covered-table-cell/>"), "B", "b", 2],
        [None, "C", "c", Raw('<table:table-cell table:formula="of:=1+1"/>')],
    ]
    assert codes(shop.load("products", ods(rows))) == [(4, "unsaved-formula")]
    assert shop.table("products", "category", "sku", "price", "currency") == [
        ("Gatos", "00417", "1.50", "EUR"), ("Gatos", "B", "2.00", "ARS"),
    ]  # fmt: skip


def test_a_password_is_named(shop):
    locked = "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data></manifest:file-entry>"
    assert "has a password" in str(shop.refusal("products", ods([HEADER], locked)))


def test_damaged_workbooks_and_other_archives(shop):
    book, archive = workbook([HEADER, ["A", "a", 1]]), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as other:
        other.writestr("word/document.xml", "<a/>")
    for content in (
        book[:-200],
        edited(book, b"</sheetData>", b"<"),
        archive.getvalue(),
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    ):
        assert shop.refusal("products", content).code == "not-a-table"


def test_a_large_file_is_parsed_in_another_process(shop, monkeypatch):
    monkeypatch.setattr(own_process, "SMALL", 0)
    shop.load("products", workbook([HEADER, ["A", "a", 1]]), {"added": 1})
    assert "damaged" in str(shop.refusal("products", b"PK\x03\x04"))


class Minutes(float):
    def __len__(self):
        return 10**9

    def __reduce__(self):
        return float, (self * 60,)


def test_cancel_kills_that_process():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        own_process.in_own_process(time.sleep, Minutes(10), progress)
    assert multiprocessing.active_children() == []
