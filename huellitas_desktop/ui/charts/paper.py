"""A chart as a picture."""

from concurrent.futures import Future, wait
from pathlib import Path

from PySide6.QtCore import QBuffer, QObject, QSize, Qt, Signal, Slot
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.files import writing
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.chart import Chart
from huellitas_desktop.ui.widgets.plot import Plot

_SIZE, _SHARPNESS, _GLANCE_SECONDS = QSize(960, 440), 2, 0.05


def _picture_of(chart: Chart, size: QSize) -> QImage:
    """On white, whatever the theme."""
    plot = Plot(on_paper=True)
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.draw(chart)
    plot.resize(size.width(), max(size.height(), plot.minimumHeight()))
    plot.show()
    plot.grab()  # an axis learns its width only by being painted
    plot.plotItem.layout.activate()
    image = QImage(plot.size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    QWidget.render(plot, image)
    plot.hide()
    plot.deleteLater()
    return image


class Easel(QObject):
    """Draws for a worker: a chart is a widget, and so belongs to the interface thread."""

    _asked = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._draw, Qt.ConnectionType.QueuedConnection)

    def picture(self, chart: Chart, progress: Progress, size: QSize = _SIZE) -> QImage:
        drawn: Future[QImage] = Future()
        self._asked.emit(chart, size, drawn)
        while not wait([drawn], _GLANCE_SECONDS).done:
            progress.check()
        return drawn.result()

    @Slot(object, object, object)
    def _draw(self, chart: Chart, size: QSize, drawn: Future[QImage]) -> None:
        try:
            drawn.set_result(_picture_of(chart, size))
        except Exception as error:
            drawn.set_exception(error)


def save_png(easel: Easel, chart: Chart, path: Path, progress: Progress) -> None:
    QImageWriter(buffer := QBuffer(), b"png").write(easel.picture(chart, progress))
    with writing(path) as partial:  # through Python, since Qt keeps quiet about a failure
        partial.write_bytes(buffer.data().data())
