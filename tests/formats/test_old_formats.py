"""What old shop programs save: Excel 2, Excel 2003 XML and dBase."""

import struct

import pytest

from tests.support.shop import codes

WANTED = [("007", "Pañal", "12.50"), ("8", "Bol", "3.00")]


def excel_2():
    def record(number, body):
        return struct.pack("<HH", number, len(body)) + body

    def cell(row, column, value):
        place = struct.pack("<HH3x", row, column)
        if isinstance(value, str):
            return record(0x04, place + bytes([len(value)]) + value.encode("cp1252"))
        return record(0x03, place + struct.pack("<d", value))

    rows = [["Codigo", "Nombre", "Precio"], ["007", "Pañal", 12.5], [8, "Bol", 3]]
    cells = (cell(row, at, value) for row, line in enumerate(rows) for at, value in enumerate(line))
    start = record(0x09, struct.pack("<HH", 2, 0x10)) + record(0x42, struct.pack("<H", 1252))
    return start + b"".join(cells) + record(0x0A, b"")


def excel_xml():
    def row(*cells):
        kinds = {True: "String", False: "Number"}
        data = (
            f'<Cell><Data ss:Type="{kinds[isinstance(c, str)]}">{c}</Data></Cell>' for c in cells
        )
        return f"<Row>{''.join(data)}</Row>"

    space = "urn:schemas-microsoft-com:office:spreadsheet"
    rows = row("Codigo", "Nombre", "Precio") + row("007", "Pañal", 12.5) + row(8, "Bol", 3)
    return (
        f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="Lista"><Table>{rows}</Table></Worksheet></Workbook>'
    ).encode()


def dbase(*more):
    fields = [(b"CODIGO", b"C", 4, 0), (b"DESCRIPCIO", b"C", 8, 0), (b"PRECIO", b"N", 7, 2)]
    records = [" 007 Pañal     12.50", "*9   Gone       1.00", " 8   Bol        3.00", *more]
    header = struct.pack("<4BIHH20x", 3, 125, 3, 14, len(records), 33 + 32 * len(fields), 20)
    header += b"".join(struct.pack("<11sc4xBB14x", *field) for field in fields)
    return header + b"\r" + "".join(records).encode("cp850") + b"\x1a"


@pytest.mark.parametrize("content", [excel_2, excel_xml, dbase])
def test_they_read_as_any_table(shop, content):
    shop.load("products", content(), {"added": 2})
    assert shop.table("products", "sku", "name", "price") == WANTED


def test_a_figure_that_overflowed_its_field_holds_only_its_row(shop):
    run = shop.load("products", dbase(" 10  Red     ****.**"), {"added": 2, "held": 1})
    assert [code for _line, code in codes(run)] == ["not-a-number"]


@pytest.mark.parametrize("content", [excel_xml, dbase])
def test_one_that_is_cut_short_is_refused(shop, content):
    assert "damaged" in str(shop.refusal("products", content()[:-30]))
