"""What is printed, as a scanner and a reader would find it on the page."""

import datetime

import pypdfium2
import pytest
import zxingcpp
from PySide6.QtPrintSupport import QPrinter

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.counter.labels import Label
from huellitas_desktop.ui.paper import output
from huellitas_desktop.ui.paper.labels import STATIONERY, LabelSheets, module_width
from huellitas_desktop.ui.paper.price_list import price_list

CODES = [
    "7790001000019",
    "036000291452",
    "96385074",
    "7790001000010",
    "A-12",
    "HD-7K2M4QZ5XA",
    "0042",
]


def label(code, name="Alimento <b>gato</b> & perro 7,5 kg", category=""):
    return Label(code, name, "$ 60.000,00", "$ 8.000,00 el kilo", code, category)


def pages(drawing, path):
    output.save_pdf(drawing, path, Progress())
    return list(pypdfium2.PdfDocument(path.read_bytes()))


def scanned(page, box):
    picture, dots = page.render(300 / 72).to_pil(), 300 / output.INCH
    part = picture.crop(
        [round(side * dots) for side in (box.left(), box.top(), box.right(), box.bottom())]
    )
    # The library gives a UPC as the EAN that it is.
    return [
        one.text[1:] if one.text == "0036000291452" else one.text
        for one in zxingcpp.read_barcodes(part)
    ]


@pytest.mark.parametrize("stationery", STATIONERY, ids=lambda one: one.code)
def test_each_label_has_its_own_barcode_in_its_own_place(qapp, tmp_path, stationery):
    used = stationery.per_sheet - 2
    both = pages(LabelSheets(list(map(label, CODES)), stationery, used), tmp_path / "labels.pdf")
    places = (divmod(used + at, stationery.per_sheet) for at in range(len(CODES)))
    found = [scanned(both[page], stationery.place(place)) for page, place in places]
    too_long = CODES[5] if stationery.code == "L7651" else None
    assert found == [[] if code == too_long else [code] for code in CODES]
    assert "<b>gato</b> &" in both[0].get_textpage().get_text_bounded()


def test_a_printer_gets_the_same_page(qapp, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path := tmp_path / "printed.pdf"))
    printer.setFullPage(True)
    output.print_on(LabelSheets([label(CODES[0])], STATIONERY[0], 20), printer, Progress())
    assert (
        scanned(pypdfium2.PdfDocument(path.read_bytes())[0], STATIONERY[0].place(20)) == CODES[:1]
    )


def test_a_code_that_would_not_scan_back_gets_no_bars(qapp):
    assert module_width("CAÑA-1", STATIONERY[0]) is None


def test_the_price_list_loses_nothing_between_pages(qapp, tmp_path):
    names = [f"Producto{n} " + "muy largo " * (n % 12) + f"fin{n}" for n in range(200)]
    labels = [label(f"S{n}", name, f"Rubro {n // 30}") for n, name in enumerate(names)]
    found = pages(price_list(labels, datetime.date(2025, 3, 4)), tmp_path / "list.pdf")
    words = [word for page in found for word in page.get_textpage().get_text_bounded().split()]
    assert len(found) > 3
    assert [one for one in words if one.startswith("fin")] == [f"fin{n}" for n in range(200)]
    assert (words.count("60.000,00"), words.count("Rubro")) == (200, 7)
