"""Inputs on which a coverage-guided fuzzer crashed a parser, or ran it out of memory."""

import io
import zipfile

import pytest

from huellitas_desktop.base.address import parse_address
from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.formats.readers.spreadsheets import sparse
from huellitas_desktop.formats.readers.spreadsheets import workbook as reader
from tests.formats.test_odd_cells import ods_with_stray, xlsx_with_stray


def altered(content, member, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        xml = archive.read(member)
        assert old in xml
        return sparse.with_members(archive, {member: xml.replace(old, new)})


def test_a_control_character_in_a_web_pages_paragraph(shop):
    shop.load(
        "products", "<table><tr><td>sku<td>name<tr><td>A<td><p>Ca\x19ma <b>roja</b></p></table>"
    )
    assert shop.table("products", "name") == ["Cama roja"]


def test_a_far_cell_in_a_row_that_has_no_number():
    content = altered(
        xlsx_with_stray("BZ1048576"), "xl/worksheets/sheet1.xml", b'<row r="1048576"', b"<row"
    )
    assert reader.read(content).sheets[0].cells.index.tolist() == [1, 3, 4, 5, 6, 1048576]


@pytest.mark.parametrize(
    "make",
    [
        lambda: altered(xlsx_with_stray("A9"), "xl/_rels/workbook.xml.rels", b"Target", b"Other"),
        lambda: altered(ods_with_stray(), "content.xml", b"xmlns:table:1.0", b"xmlns:tabl:1.0"),
        lambda: altered(ods_with_stray(), "content.xml", b"xmlns:office:1.0", b"xmlns:offic:1.0"),
    ],
    ids=["no target", "table's namespace", "office's namespace"],
)
def test_a_damaged_workbook_is_called_that(make):
    with pytest.raises(Refusal, match="damaged"):
        reader.read(make())


@pytest.mark.parametrize("address", ["sqlite:///~nobody-has-this-name/a.db", "sqlite:///~\0"])
def test_a_database_in_the_home_of_no_user(address):
    with pytest.raises(Refusal, match="not a database address"):
        parse_address(address)
