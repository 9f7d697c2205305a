"""Cells that once crashed a reader, cost it gigabytes, or were settled in silence."""

import io
import json
import subprocess
import sys

import pytest
import xlwt

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.formats.readers.spreadsheets import sparse
from huellitas_desktop.formats.readers.spreadsheets import workbook as reader
from huellitas_desktop.importing.answers import CellEdit
from huellitas_desktop.importing.recipe.saved import read_recipe
from huellitas_desktop.services.history import tracing
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.kinds import PROFILES
from tests.support.ods import Raw, ods
from tests.support.shop import codes, workbook

ROWS = [
    ["Lista"],
    [],
    ["sku", "name", "price"],
    [7, "Collar", 100],
    ["B", None, 5],
    ["C", "Bol", None],
]


def xlsx_with_stray(cell):
    def adjust(book):
        book.active["A4"].number_format, book.active["C6"] = "000", "=1+1"
        book.active.merge_cells("B4:B5")
        book.active[cell] = "x"

    return workbook(ROWS, adjust)


def ods_with_stray():
    rows = [*ROWS[:3], [Raw('<table:table-cell office:value-type="float" office:value="7"><text:p>007</text:p></table:table-cell>'),
        Raw('<table:table-cell office:value-type="string" table:number-rows-spanned="2"><text:p>Collar</text:p></table:table-cell>'), 100],
        ROWS[4], ["C", "Bol", Raw('<table:table-cell table:formula="of:=1+1"/>')]]  # fmt: skip
    gap = Raw(
        '</table:table-row><table:table-row table:number-rows-repeated="1048568"><table:table-cell/></table:table-row><table:table-row>'
    )
    return ods([*rows, [gap, Raw('<table:table-cell table:number-columns-repeated="77"/>'), "x"]])


@pytest.mark.parametrize(
    "make",
    [lambda: xlsx_with_stray("BZ1048576"), lambda: xlsx_with_stray("ALL1048576"), ods_with_stray],
    ids=["BZ", "ALL", "ods"],
)
def test_a_stray_cell_costs_no_more_than_its_own_row(shop, make):
    content = make()
    assert reader.read(content).sheets[0].cells.index.tolist() == [1, 3, 4, 5, 6, 1048576]
    run = shop.load("products", content)
    assert shop.table("products", "sku", "name", "price") == [
        ("007", "Collar", "100.00"),
        ("B", "Collar", "5.00"),
    ]
    assert [line for line, _code in codes(run)] == [6, 1048576]
    assert {
        one.line for one in tracing.explain(shop.workspace, PRODUCTS, "B", Progress())[0].origins
    } == {5}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak as Linux gives it")
def test_and_takes_little_memory(shop):
    code = "import sys; from huellitas_desktop.formats.readers.spreadsheets import workbook; workbook.read(sys.stdin.buffer.read()); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=xlsx_with_stray("AZ1048576"),
        capture_output=True,
        check=True,
    )
    assert int(done.stdout) < 400_000  # kB


def test_a_stray_cell_in_an_old_workbook():
    sheet = (book := xlwt.Workbook()).add_sheet("Hoja")
    for row, column, value in ((0, 0, "name"), (1, 0, "Cama"), (65535, 40, "x")):
        sheet.write(row, column, value)
    book.save(content := io.BytesIO())
    assert reader.read(content.getvalue()).sheets[0].cells.index.tolist() == [1, 2, 65536]


def test_one_that_would_still_cost_too_much_is_named(shop, monkeypatch):
    monkeypatch.setattr(sparse, "_MOST_CELLS", 100_000)

    def adjust(book):
        book.active["ALL9"] = "x"

    assert "Cell ALL9 of the sheet “Sheet”" in str(
        shop.refusal("products", workbook([["name"], *[["a"]] * 600], adjust))
    )


@pytest.mark.parametrize(
    "form",
    [
        workbook,
        ods,
        lambda rows: json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]),
    ],
)
def test_text_that_starts_with_a_hash(shop, form):
    rows = [["id", "name", "total"], ["#501", "#2 peine", 9], ["#502", "Bol", "#N/A"]]
    assert codes(shop.load("sales", form(rows)))[0] == (
        3 if form in (workbook, ods) else 2,
        "cell-error",
    )
    assert shop.table("sales", "sale_id", "name") == [("#501", "#2 peine")]


TWICE = """[{"sku": "A", "name": "Cama", "price": 100, "price": 5},
{"sku": "B", "name": "Bol", "name": "Bol", "price": 7, "notes": 1, "notes": 2},
{"sku": "C", "name": "Red", "name": "Pala", "price": 1}]"""


def test_a_key_given_twice_holds_its_record_where_it_matters(shop):
    run = shop.load("products", TWICE, {"added": 1, "held": 2})
    assert (
        run.problems[0].message(PRODUCTS)
        == "The record gives “price” more than once: [100, 5]. Keep the right one."
    )
    shop.load(
        "products",
        TWICE,
        {"added": 1, "unchanged": 1, "held": 1},
        edits=(CellEdit(1, "price", "100"), CellEdit(3, "price", "2")),
    )
    assert shop.table("products", "sku", "price") == [("A", "100.00"), ("B", "7.00")]


def test_a_key_given_twice_elsewhere_in_json(shop):
    assert "more than one list" in str(
        shop.refusal("products", '{"p": [{"name": "a"}], "p": [{"name": "b"}]}')
    )
    shop.load(
        "products",
        '{"currency": "USD", "currency": "ARS", "p": [{"name": "a", "price": 1}]}',
        {"held": 1},
    )
    shop.load(
        "parts", '[{"sku": "1", "name": "Motor", "specs": {"Weight": "9 g", "Weight": "20 g"}}]'
    )
    ((weight, raw),) = shop.table("parts", "weight_g", "raw_specs_json")
    assert (weight, sorted(json.loads(raw).values())) == ("", ["20 g", "9 g"])
    with pytest.raises(Refusal, match="“decimal” is given twice"):
        read_recipe(
            b'{"version": 1, "name": "a", "kind": "sales", "decimal": ".", "decimal": ","}',
            PROFILES,
        )
