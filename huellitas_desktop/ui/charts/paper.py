"""A chart as a picture, and all the reports as one PDF."""

import datetime
from collections.abc import Sequence
from concurrent.futures import Future, wait
from html import escape
from pathlib import Path

from PySide6.QtCore import (
    QBuffer,
    QEventLoop,
    QIODevice,
    QMarginsF,
    QObject,
    Qt,
    QUrl,
    Signal,
    Slot,
)
from PySide6.QtGui import (
    QFont,
    QImage,
    QImageWriter,
    QPageLayout,
    QPageSize,
    QPdfWriter,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.files import writing
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.tables.chart import Chart
from huellitas_desktop.tables.report import Ask, Report
from huellitas_desktop.ui.charts.plot import Plot
from huellitas_desktop.ui.paper.output import write_pdf
from huellitas_desktop.ui.shared.cells import cells_of
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.text import shorten

_WIDTH, _HEIGHT, _SHARPNESS = 960, 440, 2
_WIDTH_ON_PAGE = 600
_MOST_ROWS, _ROOMY_COLUMNS = 25, 8
_GLANCE_SECONDS = 0.05
_RULED = "border-bottom: 1px solid #cccccc; padding: 2px 4px"


def _picture_of(chart: Chart) -> QImage:
    """On white, whatever the theme."""
    plot = Plot(on_paper=True)
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.draw(chart)
    plot.resize(_WIDTH, max(_HEIGHT, plot.minimumHeight()))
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

    _asked = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked.connect(self._draw, Qt.ConnectionType.QueuedConnection)

    def picture(self, chart: Chart, progress: Progress) -> QImage:
        drawn: Future[QImage] = Future()
        self._asked.emit(chart, drawn)
        while not wait([drawn], _GLANCE_SECONDS).done:
            progress.check()
        return drawn.result()

    @Slot(object, object)
    def _draw(self, chart: Chart, drawn: Future[QImage]) -> None:
        try:
            drawn.set_result(_picture_of(chart))
        except Exception as error:
            drawn.set_exception(error)


def save_png(easel: Easel, chart: Chart, path: Path, progress: Progress) -> None:
    QImageWriter(buffer := QBuffer(), b"png").write(easel.picture(chart, progress))
    with writing(path) as partial:
        partial.write_bytes(buffer.data().data())


def save_pdf(
    easel: Easel, reports: Sequence[tuple[str, Report]], ask: Ask, path: Path, progress: Progress
) -> None:
    QEventLoop()  # lets this thread own timers, which laying out a document starts
    document = QTextDocument()
    document.setDefaultFont(QFont(document.defaultFont().family(), 8))
    by_words = QTextOption()
    by_words.setWrapMode(QTextOption.WrapMode.WordWrap)
    document.setDefaultTextOption(by_words)
    today = display.long_date(datetime.date.today())
    parts = [f"<h1>{escape(_('Shop report, {day}').format(day=today))}</h1>"]
    if ask.since and ask.until:
        days = {"first": display.long_date(ask.since), "last": display.long_date(ask.until)}
        parts.append(f"<p>{escape(_('Sales from {first} to {last}.').format_map(days))}</p>")
    for at, (title, report) in enumerate(reports):
        progress.step(_("Drawing the charts"), at / len(reports))
        has_chart = report.chart and report.chart.marks
        new_page = ' style="page-break-before: always"' * bool(at and has_chart)
        parts.append(f"<h2{new_page}>{escape(title)}</h2><p>{escape(report.note)}</p>")
        if report.chart and has_chart:
            image = easel.picture(report.chart, progress)
            document.addResource(
                QTextDocument.ResourceType.ImageResource, QUrl(f"chart:{at}"), image
            )
            parts.append(f'<p><img src="chart:{at}" width="{_WIDTH_ON_PAGE}"></p>')
        parts.append(_table(report))
    document.setHtml(f'<body style="color: black">{"".join(parts)}</body>')
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(
        QPageLayout(
            QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Portrait, QMarginsF()
        )
    )
    document.print_(writer)
    progress.check()
    write_pdf(buffer, path)


def _table(report: Report) -> str:
    fields = report.for_reading
    sides = ["right" if field.type.is_number else "left" for field in fields]

    def line(tag: str, texts: Sequence[str]) -> str:
        cells = (
            f'<{tag} align="{side}" style="{_RULED}">{escape(shorten(text, 70))}</{tag}>'
            for side, text in zip(sides, texts, strict=True)
        )
        return f"<tr>{''.join(cells)}</tr>"

    if fields[0].type is FieldType.DATE:
        rows = report.rows.tail(_MOST_ROWS)
        rest = _("The latest {most} of {count} rows. Export the table for them all.")
    else:
        rows = report.rows.head(_MOST_ROWS)
        rest = _("The first {most} of {count} rows. Export the table for them all.")
    cut = rest.format(most=_MOST_ROWS, count=display.number(len(report.rows)))
    head = line("th", [str(field.label) for field in fields])
    body = "".join(line("td", [cell.text for cell in cells]) for cells in cells_of(rows, fields))
    style = f"border-collapse: collapse; font-size: {5 if len(fields) > _ROOMY_COLUMNS else 7}pt"
    table = f'<table width="100%" style="{style}"><thead>{head}</thead>{body}</table>'
    return f"<p>{escape(cut)}</p>{table}" if len(report.rows) > _MOST_ROWS else table
