"""A large file's start must read as the first rows of the whole do."""

import io
import json

import pytest
import xlsxwriter

from huellitas_desktop.base.packed import pack
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.formats import own_process
from huellitas_desktop.formats.readers import read_document
from huellitas_desktop.formats.readers.starts import start_of
from huellitas_desktop.formats.text_form import TextForm
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.imports import first_looks, loading
from huellitas_desktop.sources.file import FileSource

RECORDS = [
    {"sku": f"{n:06}", "name": f'Arnés "{n}" [{{ñ}}] de cuero', "price": n + 0.5}
    for n in range(6_000)
]


def xlsx(sheets=1, **options):
    with xlsxwriter.Workbook(content := io.BytesIO(), options) as book:
        for _sheet in range(sheets):
            (sheet := book.add_worksheet()).write_row(0, 0, list(RECORDS[0]))
            for at, record in enumerate(RECORDS, 1):
                sheet.write_row(at, 0, list(record.values()))
    return content.getvalue()


def as_json(value, encoding="utf-8", **options):
    return json.dumps(value, ensure_ascii=False, **options).encode(encoding)


FILES = {
    "shared strings": xlsx,
    "inline strings": lambda: xlsx(constant_memory=True),
    "several sheets": lambda: xlsx(3),
    "one line": lambda: as_json(RECORDS),
    "indented": lambda: as_json(RECORDS, indent=2),
    "utf-16": lambda: as_json(RECORDS, "utf-16", indent=1),
    "windows-1252": lambda: as_json(RECORDS, "cp1252"),
    "wrapped": lambda: as_json({"note": "a [{ b", "tags": [1], "products": RECORDS}, indent=1),
    "lines": lambda: b"// a list\n" + b"\n".join(map(as_json, RECORDS)),
}


@pytest.fixture
def any_size(monkeypatch):
    def start(data):
        with monkeypatch.context() as patched:
            patched.setattr(own_process, "SMALL", 0)
            return start_of(pack(data), TextForm())

    return start


@pytest.mark.parametrize("name", FILES)
def test_it_has_the_first_rows(name, any_size):
    data = FILES[name]()
    start, whole = (
        read_document(one, TextForm(), len, Progress()) for one in (any_size(data), data)
    )
    for few, every in zip(start.sheets, whole.sheets, strict=True):
        assert 100 < len(few.cells) < 3_000
        assert few.cells.to_numpy().tolist() == every.cells.head(len(few.cells)).to_numpy().tolist()


def test_it_is_in_the_encoding_that_was_chosen():
    form = TextForm(encoding="cp850")
    start = start_of(pack(as_json(RECORDS * 2, "cp850")), form)
    cells = read_document(start, form, len, Progress()).sheets[0].cells
    assert cells.iloc[1, 1] == RECORDS[0]["name"]


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04 cut short", b'{"a": "' + b"x" * 200_000, b"sku,name\nA,Cama\n", b"%PDF-1.4"],
    ids=range(4),
)
def test_what_has_no_start_is_left_to_the_reader(data, any_size):
    assert any_size(data) == b""


@pytest.mark.parametrize("name", ["shared strings", "one line"])
def test_the_wizard_gets_it_as_a_table(shop, name, monkeypatch):
    monkeypatch.setattr(own_process, "SMALL", 100_000)
    source = FileSource(shop.file(FILES[name]()))
    attempt = loading.begin(shop.workspace, source, Recipe(), Progress())
    table = first_looks.first_look(shop.workspace, attempt, Progress())
    assert (table.headers, table.cells.iloc[1, 0]) == (("sku", "name", "price"), "000001")
