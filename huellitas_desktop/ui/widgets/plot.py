"""Draws a chart, and knows which mark is under the pointer."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QTextOption
from PySide6.QtWidgets import QToolTip

from huellitas_desktop.base.i18n import _
from huellitas_desktop.shop.reporting.prices import Floats
from huellitas_desktop.tables.chart import Axis, Chart, Mark, Scale, Style
from huellitas_desktop.ui.widgets.axis import LocalAxis
from huellitas_desktop.ui.widgets.pieces import tooltip
from huellitas_desktop.ui.widgets.theme import CHART, Tone
from huellitas_desktop.values.text import shorten

_SERIES = (QColor(CHART), Tone.WARNING.colour)
_UNFINISHED = QBrush(QColor(CHART), Qt.BrushStyle.BDiagPattern)
_GUIDES = (Tone.INFO.colour, Tone.WARNING.colour)
_NEAR_PIXELS, _LABEL_PIXELS = 10, 16
_MOST_TICKS, _MOST_WRITTEN, _LONGEST_LABEL = 13, 16, 48
_TIP_MS = 60_000
_IN_ROWS = (Style.BARS, Style.BOXES)


def _placed(values: Any, axis: Axis) -> Floats:
    return np.asarray(np.log10(values) if axis.scale is Scale.LOG else values, dtype=np.float64)


def _padded(low: float, high: float, axis: Axis) -> tuple[float, float]:
    least = {Scale.DAYS: 1.0, Scale.LOG: 0.1, Scale.EVEN: max(abs(high) * 0.2, 1.0)}[axis.scale]
    margin = (high - low) * 0.04 if high - low > 0.011 else least
    return low - margin * bool(low or low == high), high + margin


def _written(mark: Mark) -> str:
    return "\n".join(filter(None, (mark.unfinished, mark.text)))


def _with_its_end(name: str) -> str:
    """Cut in the middle, since a name often ends in its size."""
    name, half = shorten(name, 400), _LONGEST_LABEL // 2
    return name if len(name) <= _LONGEST_LABEL else f"{name[: half + 3]}…{name[-half + 4 :]}"


def _named_columns(chart: Chart) -> list[list[tuple[float, str]]] | None:
    """Ticks under the middle of some columns, far enough apart to be read."""
    if chart.style is not Style.COLUMNS or not chart.marks[0].label:
        return None
    room = (chart.marks[-1].figures[1] - chart.marks[0].figures[0]) / _MOST_TICKS
    ticks: list[tuple[float, str]] = []
    for mark in chart.marks:
        middle = sum(mark.figures[:2]) / 2
        if not ticks or middle - ticks[-1][0] >= room * 0.9:
            ticks.append((middle, mark.label))
    return [ticks]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    clicked = Signal(object)
    """A mark."""

    def __init__(self, *, on_paper: bool = False, compact: bool = False) -> None:
        self.chart: Chart | None = None
        self._on_paper, self._compact = on_paper, compact
        axes = {side: LocalAxis(side) for side in ("left", "bottom")}
        super().__init__(axisItems=axes, enableMenu=False)
        self.setAccessibleName(_("Chart"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.plotItem.setContentsMargins(8, 6, 22, 6)
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
            axis.setStyle(hideOverlappingLabels=False)
        self._legend = self.addLegend(offset=(-8, -8))
        self.scene().sigMouseMoved.connect(self._hover)
        self.scene().sigMouseClicked.connect(self._click)

    def draw(self, chart: Chart) -> None:
        self.chart = chart
        self.clear()
        self._legend.clear()
        self._dress(chart)
        figures = np.array([mark.figures for mark in chart.marks], dtype=np.float64)
        draw = {Style.BARS: self._bars, Style.BOXES: self._boxes, Style.COLUMNS: self._columns}
        across, up = draw.get(chart.style, self._points)(chart, figures)
        if chart.curve:
            xs, ys = (
                _placed(v, a)
                for v, a in zip(
                    zip(*chart.curve, strict=True), (chart.across, chart.up), strict=True
                )
            )
            self.addItem(pg.PlotCurveItem(xs, ys, pen=pg.mkPen(self._ink(), width=1.5)))
            across, up = np.append(across, xs), np.append(up, ys)
        # From the right, so that a label lies over the line that it reaches across.
        for at, (name, place) in sorted(enumerate(chart.guides), key=lambda one: -one[1][1]):
            pen = pg.mkPen(_GUIDES[at], width=2, style=Qt.PenStyle.DashLine)
            options = {
                "position": 0.95 - 0.08 * at,
                "color": self._ink(),
                "anchors": [(0, 0.5), (1, 0.5)],
                "fill": self._paper(),
            }
            self.addItem(
                pg.InfiniteLine(
                    float(_placed(place, chart.across)), pen=pen, label=name, labelOpts=options
                )
            )
        left, right = _padded(across.min(), across.max(), chart.across)
        if chart.style is Style.BARS:
            right += (right - left) * min(1, 0.016 * max(len(mark.text) for mark in chart.marks))
        self.setXRange(left, right, padding=0)
        low, high = _padded(up.min(), up.max(), chart.up)
        if self._has_values(chart):
            lines = max(len(_written(mark).splitlines()) for mark in chart.marks)
            high += (high - low) * lines * (0.16 if self._compact else 0.09)
        self._write_values(chart, figures)
        rows = -0.6, max(len(figures) - 0.4, 1.6)
        self.setYRange(*rows if chart.style in _IN_ROWS else (low, high), padding=0)

    def _has_values(self, chart: Chart) -> bool:
        """Where there is room to write each beside its mark."""
        most = _MOST_WRITTEN * (2 if chart.guides else 1)
        return chart.style is Style.BARS or len(chart.marks) <= most

    def _write_values(self, chart: Chart, figures: Floats) -> None:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        for at, (mark, own) in enumerate(zip(chart.marks, figures, strict=True)):
            text = _written(mark) if self._has_values(chart) else mark.unfinished
            if not text:
                continue
            place: tuple[float, float]
            anchor: tuple[float, float]
            if chart.style is Style.BARS:
                place, anchor = (max(own.sum(), mark.earlier or 0, 0), at), (0, 0.5)
            elif chart.style is Style.COLUMNS:
                middle = float(_placed(own[:2], chart.across).mean())
                place, anchor = (middle, max(own[2], mark.earlier or 0, 0)), (0.5, 1)
            else:
                place, anchor = (
                    (float(_placed(own[0], chart.across)), float(_placed(own[1], chart.up))),
                    (0.5, 1.1),
                )
            item = pg.TextItem(text, self._ink(), anchor=anchor)
            item.setFont(font)
            item.textItem.document().setDocumentMargin(2)
            item.textItem.document().setDefaultTextOption(
                QTextOption(Qt.AlignmentFlag.AlignHCenter)
            )
            item.setTextWidth(item.textItem.document().idealWidth() + 1)
            item.setPos(*place)
            self.addItem(item, ignoreBounds=True)

    def _earlier(self, chart: Chart, starts: Floats, ends: Floats) -> Floats:
        """A stroke across each mark, at what it was before. Returns those figures."""
        known = np.array([mark.earlier is not None for mark in chart.marks])
        values = np.array([mark.earlier or 0 for mark in chart.marks], np.float64)[known]
        if known.any():
            along, level = (
                np.column_stack([starts[known], ends[known]]).ravel(),
                np.repeat(values, 2),
            )
            both = (level, along) if chart.style is Style.BARS else (along, level)
            self.addItem(
                pg.PlotCurveItem(*both, pen=pg.mkPen(self._ink(), width=2), connect="pairs")
            )
        return np.asarray(values, np.float64)

    def _ink(self) -> QColor:
        return QColor("#1b252c") if self._on_paper else QGuiApplication.palette().text().color()

    def _paper(self) -> QColor:
        return QColor("white") if self._on_paper else QGuiApplication.palette().base().color()

    def _dress(self, chart: Chart) -> None:
        in_rows, ink = chart.style in _IN_ROWS, self._ink()
        self.setBackground(self._paper())
        muted = (
            "#5c6a74"
            if self._on_paper
            else QGuiApplication.palette().placeholderText().color().name()
        )
        is_compared = any(mark.earlier is not None for mark in chart.marks)
        about = chart.about + (f" · {_('a stroke marks what it was')}" if is_compared else "")
        title = f"<b>{html.escape(shorten(chart.title, 90))}</b>"
        if about and not self._compact:
            small = f"font-size: 9pt; color: {muted}"
            title += f"<br><span style='{small}'>{html.escape(shorten(about, 150))}</span>"
        self.setTitle(
            f"<div align='center'>{title}</div>",
            color=ink.name(),
            size="10pt" if self._compact else "11pt",
        )
        height = 44 if "<br>" in title else 26
        self.plotItem.titleLabel.setMaximumHeight(height)
        self.plotItem.layout.setRowFixedHeight(0, height)
        self._legend.setLabelTextColor(ink)
        self._legend.setBrush(self._paper())
        for side, axis in (("bottom", chart.across), ("left", chart.up)):
            item = self.getAxis(side)
            item.set_spacing(axis.scale, whole=bool(chart.guides) and side == "left")
            item.setPen(QGuiApplication.palette().placeholderText().color())
            item.setTextPen(ink)
            scale = f" · {_('log scale')}" if axis.scale is Scale.LOG else ""
            item.setLabel(html.escape(axis.title + scale), color=ink.name())
            item.showLabel(bool(axis.title) and not self._compact)
        self.showAxis("left", not (self._compact and self._has_values(chart)))
        names = [(at, _with_its_end(mark.label)) for at, mark in enumerate(chart.marks)]
        self.getAxis("bottom").setTicks(_named_columns(chart))
        left = self.getAxis("left")
        left.setTicks([names] if in_rows else None)
        left.setStyle(tickLength=0 if in_rows else -5)
        widest = max(self.fontMetrics().horizontalAdvance(name) for _at, name in names)
        left.setWidth(widest + 16 if in_rows else None)
        self.invertY(in_rows)
        self.showGrid(x=in_rows, y=not in_rows, alpha=0.12)
        self.setMinimumHeight(
            150 if self._compact else 120 + (_LABEL_PIXELS * max(len(names), 2) if in_rows else 100)
        )

    def _bars(self, chart: Chart, figures: Floats) -> tuple[Floats, Floats]:
        ends, rows = np.cumsum(figures, axis=1), np.arange(len(figures), dtype=np.float64)
        for at in range(figures.shape[1]):
            start = ends[:, at] - figures[:, at]
            brushes = [Tone.BAD.colour if length < 0 else _SERIES[at] for length in figures[:, at]]
            bars = pg.BarGraphItem(
                x0=start,
                x1=ends[:, at],
                y=rows,
                height=0.7,
                brush=_SERIES[at],
                brushes=brushes,
                pen=pg.mkPen(None),
            )
            self.addItem(bars)
            if chart.series:
                self._legend.addItem(bars, chart.series[at])
        earlier = self._earlier(chart, rows - 0.42, rows + 0.42)
        for_a_legend = ends.max() * 1.25 * bool(chart.series)
        return np.concatenate([ends.ravel(), earlier, [0, for_a_legend]]), rows

    def _boxes(self, chart: Chart, figures: Floats) -> tuple[Floats, Floats]:
        low, first, median, third, high = _placed(figures, chart.across).T
        rows, pen = np.arange(len(figures), dtype=np.float64), pg.mkPen(CHART, width=1.5)
        self.addItem(
            pg.BarGraphItem(x0=first, x1=third, y=rows, height=0.6, brush=f"{CHART}55", pen=pen)
        )
        xs = np.column_stack([low, first, third, high, low, low, high, high, median, median])
        ys = rows[:, None] + [0, 0, 0, 0, -0.15, 0.15, -0.15, 0.15, -0.3, 0.3]
        self.addItem(pg.PlotCurveItem(xs.ravel(), ys.ravel(), pen=pen, connect="pairs"))
        return xs, rows

    def _columns(self, chart: Chart, figures: Floats) -> tuple[Floats, Floats]:
        sides, heights = _placed(figures[:, :2], chart.across), figures[:, 2]
        gap = np.diff(sides)[:, 0] * 0.05
        self.addItem(
            pg.BarGraphItem(
                x0=sides[:, 0] + gap,
                x1=sides[:, 1] - gap,
                height=heights,
                brushes=[_UNFINISHED if mark.unfinished else CHART for mark in chart.marks],
                pen=pg.mkPen(CHART),
            )
        )
        earlier = self._earlier(chart, sides[:, 0] + gap, sides[:, 1] - gap)
        few = (sides[:, 1] - sides[:, 0]).max() * max(0, 4 - len(sides)) / 2  # one is not a wall
        across = np.append(sides, [sides.min() - few, sides.max() + few])
        return across, np.concatenate([heights, earlier, [0]])

    def _points(self, chart: Chart, figures: Floats) -> tuple[Floats, Floats]:
        xs, ys = _placed(figures[:, 0], chart.across), _placed(figures[:, 1], chart.up)
        if chart.style is Style.STEPS:
            self.addItem(
                pg.PlotCurveItem(
                    np.repeat(xs, 2)[1:], np.repeat(ys, 2)[:-1], pen=pg.mkPen(CHART, width=2)
                )
            )
        self.addItem(pg.ScatterPlotItem(xs, ys, size=9, pen=None, brush=f"{CHART}cc"))
        return xs, ys

    def mark_at(self, position: QPointF) -> Mark | None:
        """The position is in the scene."""
        chart, view = self.chart, self.plotItem.vb
        if chart is None or not view.sceneBoundingRect().contains(position):
            return None
        point, (wide, high) = view.mapSceneToView(position), view.viewPixelSize()
        if chart.style in _IN_ROWS:
            return chart.marks[at] if 0 <= (at := round(point.y())) < len(chart.marks) else None
        figures = np.array([mark.figures for mark in chart.marks])
        if chart.style is Style.COLUMNS:
            left, right = _placed(figures[:, :2], chart.across).T
            away = np.maximum(left - point.x(), point.x() - right) / wide
        else:
            xs, ys = _placed(figures[:, 0], chart.across), _placed(figures[:, 1], chart.up)
            away = np.hypot((xs - point.x()) / wide, (ys - point.y()) / high)
        return chart.marks[int(away.argmin())] if away.min() < _NEAR_PIXELS else None

    def _hover(self, position: QPointF) -> None:
        mark = self.mark_at(position)
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if mark else Qt.CursorShape.ArrowCursor
        )
        QToolTip.showText(
            self.mapToGlobal(self.mapFromScene(position)),
            tooltip(mark.tip) if mark else "",
            self,
            QRect(),
            _TIP_MS,
        )

    def viewportEvent(self, event: QEvent) -> bool:
        """The scene would answer a pointer at rest by hiding the tip."""
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def _click(self, event: Any) -> None:
        if mark := self.mark_at(event.scenePos()):
            QToolTip.hideText()
            self.clicked.emit(mark)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.chart:
            self.draw(self.chart)
        super().changeEvent(event)
