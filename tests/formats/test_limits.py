import io
import json
import zipfile

import pytest

from tests.support.ods import Raw, ods
from tests.support.shop import workbook


def nested(depth):
    return '[{"name": "a", "x": ' + "[" * (depth - 2) + "]" * (depth - 2) + "}]"


def far_cell(book):
    book.active["XFD1048576"] = "x"


def bomb():
    """A zip whose directory says that it unpacks to 2 GB."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("xl/workbook.xml", "x")
        archive.filelist[0].file_size = 2 << 30
    return content.getvalue()


REPEATED = '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="9999"/>'
PAST = {
    "csv rows": (lambda: "name\n" + "a\n" * 5_000_001, "5 million rows"),
    "json rows": (lambda: '{"name":1}\n' * 5_000_002, "5 million rows"),
    "csv columns": (lambda: "name" + ",x" * 1000 + "\n", "1,000 columns"),
    "json columns": (
        lambda: json.dumps([dict.fromkeys(map(str, range(1001)), 1)]),
        "1,000 columns",
    ),
    "xlsx columns": (lambda: workbook([["name"], ["a"]], far_cell), "1,000 columns"),
    "ods columns": (lambda: ods([[Raw(REPEATED)]]), "1,000 columns"),
    "csv cell": (lambda: "name\n" + "a" * (2**20 + 1), "1 MB"),
    "csv cell in bytes": (lambda: "name\n" + "ñ" * (2**19 + 1), "1 MB"),
    "json depth": (lambda: nested(33), "32 levels"),
    "json far deeper": (lambda: "[" * 100_000, "32 levels"),
    "unpacked size": (bomb, "1 GB"),
}


@pytest.mark.parametrize("case", PAST)
def test_a_refusal_names_the_limit(shop, case):
    make, words = PAST[case]
    assert words in str(shop.refusal("products", make()))


def test_an_oversized_file_is_refused_unread(shop):
    path = shop.file("name\na\n")
    with path.open("r+b") as file:
        file.truncate(2**30 + 1)
    assert "1 GB" in shop.run("products", path).message


@pytest.mark.parametrize(
    "content",
    [nested(32), "name" + "," * 5000 + "\na" + "," * 5000],
    ids=["depth", "empty columns"],
)
def test_just_within_the_limits(shop, content):
    shop.load("products", content, {"added": 1})
