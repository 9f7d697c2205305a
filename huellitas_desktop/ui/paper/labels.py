"""Shelf labels on A4 sheets."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import zxingcpp
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from huellitas_desktop.services.counter.labels import Label
from huellitas_desktop.ui.paper.output import HEIGHT, INCH, WIDTH, font

_DOT = INCH / 600
_MODULES = (8 * _DOT, 6 * _DOT, 5 * _DOT)
"""The narrowest bar: whole dots of a printer, from 0.34 mm down to 0.21 mm."""
_QUIET = 11
"""The clear modules that a scanner needs on each side."""
_UNPRINTABLE = 45
"""At the paper's edge, for most printers."""
_RETAIL = {
    13: zxingcpp.BarcodeFormat.EAN13,
    12: zxingcpp.BarcodeFormat.UPCA,
    8: zxingcpp.BarcodeFormat.EAN8,
}
_CENTRED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value


class Stationery(NamedTuple):
    """The labels are centred on the sheet."""

    code: str
    across: int
    down: int
    width: float
    height: float
    gap: float = 0

    @property
    def per_sheet(self) -> int:
        return self.across * self.down

    def place(self, position: int) -> QRectF:
        """The part of a label that can be printed on."""
        line, column = divmod(position, self.across)
        left = (WIDTH - self.across * (self.width + self.gap) + self.gap) / 2
        top = (HEIGHT - self.down * self.height) / 2
        whole = QRectF(
            left + column * (self.width + self.gap),
            top + line * self.height,
            self.width,
            self.height,
        )
        edge, margin = _UNPRINTABLE, min(self.height / 18, 20)
        printable = QRectF(edge, edge, WIDTH - 2 * edge, HEIGHT - 2 * edge)
        return whole.adjusted(margin, margin, -margin, -margin).intersected(printable)


STATIONERY = (
    Stationery("L7160", 3, 7, 635, 381, 25.4),
    Stationery("L7163", 2, 7, 991, 381, 25.4),
    Stationery("L7651", 5, 13, 381, 212, 25.4),
    Stationery("3652", 3, 7, 700, 423),
    Stationery("3651", 4, 10, 525, 297),
)


@lru_cache(maxsize=1000)
def _modules(code: str) -> str:
    """A 1 for each dark module. Nothing for a code that scanners would not give back as it is."""
    if not re.fullmatch(r"[ -~]{1,40}", code):
        return ""
    made = None
    if code.isdigit() and len(code) in _RETAIL:
        with suppress(ValueError):  # a wrong check digit
            made = zxingcpp.create_barcode(code, _RETAIL[len(code)])
    made = made or zxingcpp.create_barcode(code, zxingcpp.BarcodeFormat.Code128)
    image = np.asarray(zxingcpp.write_barcode_to_image(made, scale=1, add_quiet_zones=False))
    return "".join("0" if shade else "1" for shade in image[0].tolist()).strip("0")


def module_width(code: str, stationery: Stationery) -> float | None:
    """None where no barcode that scans would fit."""
    room, count = stationery.place(0).width(), len(_modules(code))
    return next((one for one in _MODULES if count and one * (count + 2 * _QUIET) <= room), None)


@dataclass(frozen=True)
class LabelSheets:
    labels: Sequence[Label]
    stationery: Stationery
    used: int = 0
    """How many labels the first sheet has lost already."""

    def __call__(self, painter: QPainter) -> Iterator[float]:
        painter.setPen(Qt.GlobalColor.black)
        for at, label in enumerate(self.labels):
            position = (at + self.used) % self.stationery.per_sheet
            if at and not position:
                yield at / len(self.labels)
            self._draw(painter, label, self.stationery.place(position))

    def _draw(self, painter: QPainter, label: Label, box: QRectF) -> None:
        def band(start: float, end: float) -> QRectF:
            height = box.height()
            return QRectF(
                box.left(), box.top() + start * height, box.width(), (end - start) * height
            )

        _fitted(painter, label.name, band(0, 0.27), 0.115 * box.height())
        _fitted(painter, label.price, band(0.27, 0.56), 0.24 * box.height(), bold=True)
        _fitted(painter, label.unit_price, band(0.56, 0.67), 0.09 * box.height())
        _fitted(painter, label.code, band(0.9, 1), 0.08 * box.height())
        if width := module_width(label.code, self.stationery):
            modules, bars = _modules(label.code), band(0.685, 0.9)
            left = round((bars.center().x() - width * len(modules) / 2) / (2 * _DOT)) * 2 * _DOT
            for bar in re.finditer("1+", modules):
                dark = QRectF(
                    left + bar.start() * width, bars.top(), len(bar[0]) * width, bars.height()
                )
                painter.fillRect(dark, Qt.GlobalColor.black)


def _fitted(painter: QPainter, text: str, box: QRectF, size: float, *, bold: bool = False) -> None:
    """Smaller rather than cut: a name often ends in its size."""
    text = re.sub(r"(?<=\d) (?=\w{1,2}\b)", "\N{NO-BREAK SPACE}", " ".join(text.split()))

    def fits(face: QFont) -> bool:
        needed = QFontMetricsF(face).boundingRect(box, _CENTRED, text)
        return needed.width() <= box.width() and needed.height() <= box.height() * 1.05

    while size > 8 and not fits(font(size, bold=bold)):
        size *= 0.9
    painter.setFont(font(size, bold=bold))
    painter.drawText(box, _CENTRED | Qt.TextFlag.TextDontClip.value, text)
