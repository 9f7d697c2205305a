"""Home: what is stored, what needs attention, and a place to drop a file."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from huellitas_desktop.base.i18n import _
from huellitas_desktop.services.data.overview import Overview, overview
from huellitas_desktop.services.data.reporting import Headline, headlines
from huellitas_desktop.shop.reporting.prices import Spread
from huellitas_desktop.ui.home.attention import Attention
from huellitas_desktop.ui.home.counter import Unfinished, job_buttons
from huellitas_desktop.ui.home.drop_zone import drop_zone, samples
from huellitas_desktop.ui.shared.page import Page
from huellitas_desktop.ui.shared.shop import Place, Shop
from huellitas_desktop.ui.shared.states import States
from huellitas_desktop.ui.widgets.pieces import button, card, column, label, refill, row, scrolling
from huellitas_desktop.values import display

if TYPE_CHECKING:
    from huellitas_desktop.ui.widgets.price_chart import PriceChart


class HomePage(Page):
    def __init__(self, shop: Shop) -> None:
        super().__init__(shop)
        self._title = label(_("Home"), "title")
        self._attention, self._tiles = Attention(shop), row(spacing=12)
        self._samples, self._chart_room = samples(shop), column()
        self._chart: PriceChart | None = None
        self._unfinished, self._jobs = Unfinished(shop), job_buttons(shop)
        zone = drop_zone(self, shop)
        self._headlines = row(spacing=12)
        content = column(
            self._unfinished,
            self._attention,
            self._jobs,
            self._headlines,
            self._tiles,
            zone,
            self._samples,
            self._chart_room,
            spacing=12,
        )
        content.setStretchFactor(zone, 1)
        self._content = content
        self._states = States(scrolling(content))
        self._states.loading()
        shop.automation_changed.connect(self.refresh_if_visible)
        self.lay_out(column(self._title, self._states, spacing=12, grow=self._states))

    def refresh(self) -> None:
        self._unfinished.refresh()
        work = partial(overview, self.shop.workspace)
        failed = partial(self._states.failed, shop=self.shop, retry=self.refresh)
        self.shop.tasks.start("home", _("Opening the database"), work, self._show, failed)

    def _show(self, found: Overview) -> None:
        is_empty = not any(found.stored.values())
        self._title.setText(_("Welcome to Huellitas") if is_empty else _("Home"))
        self._samples.setVisible(is_empty)
        self._attention.show_runs(found.unfinished)
        lines = {"orders": _("Delivery and order lines"), "sales": _("Sale lines")}
        tiles = (
            self._tile(display.number(n), lines.get(kind.name, kind.label), Place.DATA, kind)
            for kind, n in found.stored.items()
            if n
        )
        refill(self._tiles, *tiles)
        self._show_prices(found.prices)
        self._states.show_content()
        work = partial(headlines, self.shop.workspace)  # apart, since stock takes longer
        self.shop.tasks.start(
            "headlines",
            _("Working out the reports"),
            work,
            self._show_headlines,
            lambda _error: refill(self._headlines),
        )

    def _show_prices(self, prices: list[Spread]) -> None:
        if prices and self._chart is None:
            from huellitas_desktop.ui.widgets import price_chart

            self._chart_room.addWidget(chart := price_chart.PriceChart())
            self._chart = chart
        if self._chart:
            self._chart.show_spreads(prices)
        self._content.setStretchFactor(self._chart_room, 2 if prices else 0)

    def _show_headlines(self, found: list[Headline]) -> None:
        refill(
            self._headlines,
            *(self._tile(one.figure, one.title, Place.CHARTS, one.report) for one in found),
        )

    def _tile(self, figure: str, title: object, place: Place, subject: object) -> QWidget:
        figures = column(label(figure, "figure"), label(title, "muted"), spacing=0)
        see = button(_("See"), partial(self.shop.go, place, subject))
        see.setAccessibleName(_("See {kind}").format(kind=title))
        return card(row(figures, see, grow=figures))
