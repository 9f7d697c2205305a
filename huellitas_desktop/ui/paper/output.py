"""Sends a drawing to a PDF, a printer or a preview. Its unit is a tenth of a millimetre."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, Qt
from PySide6.QtGui import (
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.errors import Failure
from huellitas_desktop.base.files import writing
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import Progress

WIDTH, HEIGHT, INCH = 2100, 2970, 254
Drawing = Callable[[QPainter], Iterator[float]]
"""Draws A4 pages. Before each page but the first it yields the share that is done."""


def font(size: float, *, bold: bool = False) -> QFont:
    made = QFont()
    made.setPixelSize(round(size))
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def _whole_a4() -> QPageLayout:
    size = QPageSize(QPageSize.PageSizeId.A4)
    layout = QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF())
    layout.setMode(QPageLayout.Mode.FullPageMode)
    return layout


def _paint(drawing: Drawing, device: QPagedPaintDevice, progress: Progress) -> None:
    if not (painter := QPainter()).begin(device):
        raise Failure("cannot-print", Message(N_("The printer did not take the pages.")))
    try:
        painter.scale(device.logicalDpiX() / INCH, device.logicalDpiY() / INCH)
        for share in drawing(painter):
            progress.step(_("Drawing the pages"), share)
            device.newPage()
    finally:
        painter.end()


def save_pdf(drawing: Drawing, path: Path, progress: Progress) -> None:
    (buffer := QBuffer()).open(QIODevice.OpenModeFlag.WriteOnly)
    (writer := QPdfWriter(buffer)).setPageLayout(_whole_a4())
    _paint(drawing, writer, progress)
    write_pdf(buffer, path)


def write_pdf(buffer: QBuffer, path: Path) -> None:
    """Through Python, since Qt keeps quiet about a failure."""
    # Qt 6.8.0 leaves a dictionary open. The mend is as long, so that no offset moves.
    content = bytes(buffer.data().data()).replace(
        b"/Trapped /False\n2\n", b"/Trapped/False\n>>\n", 1
    )
    with writing(path) as partial:
        partial.write_bytes(content)


def choose_printer(parent: QWidget) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.deleteLater()
    printer.setFullPage(True)  # labels are placed from the paper's edge
    return printer if accepted else None


def print_on(drawing: Drawing, printer: QPrinter, progress: Progress) -> None:
    _paint(drawing, printer, progress)
    if printer.printerState() is QPrinter.PrinterState.Error:
        raise Failure("cannot-print", Message(N_("The printer did not take the pages.")))


def first_page(drawing: Drawing, height: int) -> QImage:
    image = QImage(height * WIDTH // HEIGHT, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(height / HEIGHT, height / HEIGHT)
        next(drawing(painter), None)
    return image
