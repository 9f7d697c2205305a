"""A histogram of prices over their box plot."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame

from huellitas_desktop.base.i18n import _, ngettext
from huellitas_desktop.shop.reporting.prices import Floats, Spread
from huellitas_desktop.tables.chart import Scale
from huellitas_desktop.ui.widgets import theme
from huellitas_desktop.ui.widgets.axis import LocalAxis
from huellitas_desktop.ui.widgets.pieces import Picker, button, column, label, row
from huellitas_desktop.ui.widgets.theme import CHART, Tone
from huellitas_desktop.values import display


class PriceChart(QFrame):
    outlier_clicked = Signal(int)
    """With the index label of its row."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.spread: Spread | None = None
        self._title, self._figures = label(look="heading", wrap=False), label(look="muted")
        self._currency = Picker(_("Currency"), self._draw).fit()
        self._canvas = pg.GraphicsLayoutWidget(self)
        self._canvas.setAccessibleName(_("Price histogram and box plot"))
        self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.setAntialiasing(True)
        self._canvas.ci.setContentsMargins(0, 4, 8, 0)
        self._canvas.ci.setSpacing(0)
        self._histogram, self._box = self._plot(0), self._plot(1)
        self._histogram.hideAxis("bottom")
        self._histogram.showGrid(y=True, alpha=0.15)
        self._box.getAxis("left").setTicks([[]])
        self._canvas.ci.layout.setRowFixedHeight(1, 58)
        self.bars = pg.BarGraphItem(x0=[], x1=[], height=[], pen=pg.mkPen(None), brush=CHART)
        self._histogram.addItem(self.bars)
        self._quartiles = pg.BarGraphItem(x0=[], x1=[], height=[], brush=f"{CHART}55")
        self._lines = pg.PlotCurveItem(connect="pairs")
        self.outliers = pg.ScatterPlotItem(
            size=8, symbol="d", pen=None, brush=Tone.WARNING.colour, hoverable=True, hoverSize=12
        )
        self.outliers.setData(tip=self._outlier_tip)
        self.outliers.sigClicked.connect(self._clicked)
        for item in (self._quartiles, self._lines, self.outliers):
            self._box.addItem(item)
        self._toggle = button("", self._toggled, look="link")
        self._is_wanted: bool | None = None
        """Until the user says, it is open only where a price is doubtful."""
        top = row(
            self._title, self._figures, self._currency, self._toggle, spacing=12, grow=self._figures
        )
        layout = column(top, self._canvas, spacing=2, grow=self._canvas)
        layout.setContentsMargins(12, 8, 12, 4)
        self.setLayout(layout)
        self._paint_with_theme()

    def _plot(self, position: int) -> Any:
        axes = {side: LocalAxis(side) for side in ("left", "bottom")}
        plot = self._canvas.addPlot(position, 0, axisItems=axes, enableMenu=False)
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        axes["left"].setWidth(58)
        axes["left"].set_spacing(Scale.EVEN, whole=True)
        for axis in axes.values():
            axis.enableAutoSIPrefix(False)
        return plot

    def show_spreads(self, spreads: Sequence[Spread]) -> None:
        """Hides itself where there is nothing to draw."""
        self._currency.offer([(spread.currency, spread) for spread in spreads])
        self._currency.setVisible(len(spreads) > 1)
        self.setVisible(bool(spreads))
        self.spread = None
        if spreads:
            self._draw()
            has_doubts = any(len(spread.outliers) for spread in spreads)
            self._open(has_doubts if self._is_wanted is None else self._is_wanted)

    def _toggled(self) -> None:
        self._is_wanted = self._canvas.isHidden()
        self._open(self._is_wanted)

    def _open(self, is_open: bool) -> None:
        self._canvas.setVisible(is_open)
        self._toggle.setText(_("Hide the chart") if is_open else _("Show the chart"))
        self._toggle.setIcon(theme.icon("chevron-down" if is_open else "chevron-up"))
        self.setFixedHeight(180 if is_open else self.fontMetrics().height() + 28)

    def _draw(self) -> None:
        spread: Spread = self._currency.value
        self.spread = spread
        self._describe(spread)

        def placed(amounts: Sequence[float] | Floats) -> Floats:
            return np.log10(amounts) if spread.logarithmic else np.asarray(amounts)

        edges = placed(spread.edges)
        gap = (edges[1] - edges[0]) * 0.04
        self.bars.setOpts(x0=edges[:-1] + gap, x1=edges[1:] - gap, height=spread.heights)
        (first, median, third), (low, high) = placed(spread.quartiles), placed(spread.whiskers)
        pen = pg.mkPen(CHART, width=1.5)
        self._quartiles.setOpts(x0=[first], x1=[third], y0=[-0.6], height=[1.2], pen=pen)
        self._lines.setData(
            x=[low, first, third, high, low, low, high, high, median, median],
            y=[0, 0, 0, 0, -0.35, 0.35, -0.35, 0.35, -0.6, 0.6],
            pen=pen,
            connect="pairs",
        )
        marks = placed(spread.outliers)
        self.outliers.setData(x=marks, y=np.zeros(len(marks)), data=np.arange(len(marks)))
        self._box.getAxis("bottom").set_spacing(Scale.LOG if spread.logarithmic else Scale.EVEN)
        for plot in (self._histogram, self._box):
            plot.setXRange(edges[0], edges[-1], padding=0.02)
        self._histogram.setYRange(0, int(spread.heights.max()) * 1.12, padding=0)
        self._box.setYRange(-1, 1, padding=0)

    def _describe(self, spread: Spread) -> None:
        title = _("Costs in {currency}") if spread.field == "cost" else _("Prices in {currency}")
        self._title.setText(title.format(currency=spread.currency))
        figures = ngettext(
            "{count} row: {median}",
            "{count} rows from {lowest} to {highest}, median {median}",
            spread.count,
        ).format(
            count=display.number(spread.count),
            lowest=display.money(spread.lowest),
            highest=display.money(spread.highest),
            median=display.money(spread.quartiles[1]),
        )
        self._figures.setText(f"{figures} · {_('log scale')}" if spread.logarithmic else figures)

    def _outlier_tip(self, x: float, y: float, data: int) -> str:
        amount = display.money(self.spread.outliers[data]) if self.spread else ""
        return _("{amount}: a price to check").format(amount=amount)

    def _clicked(self, _item: object, points: Sequence[Any]) -> None:
        if self.spread:
            self.outlier_clicked.emit(int(self.spread.outlier_rows[points[0].data()]))

    def _paint_with_theme(self) -> None:
        colours = QGuiApplication.palette()
        self._canvas.setBackground(colours.base().color())
        for axis in (self._histogram.getAxis("left"), self._box.getAxis("bottom")):
            axis.setPen(colours.placeholderText().color())
            axis.setTextPen(colours.placeholderText().color())
        self._box.getAxis("left").setPen(None)
        self._histogram.getAxis("left").setLabel(_("Rows"))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self.layout():
            self._paint_with_theme()
        super().changeEvent(event)
