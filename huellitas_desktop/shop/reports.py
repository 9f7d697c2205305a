"""Every report, for the window and the command line alike."""

from collections.abc import Callable
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.shop.parts import part_reports
from huellitas_desktop.shop.reporting import coverage, outliers, price_reports
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.sales import sales_reports
from huellitas_desktop.shop.stock import stock_reports
from huellitas_desktop.shop.suppliers import offer_reports
from huellitas_desktop.tables.report import Ask, Report


@dataclass(frozen=True)
class Entry:
    name: str
    group: str
    title: str
    build: Callable[[Figures, Ask], Report]
    heeds: tuple[str, ...] = ()
    """The parts of an `Ask` that matter to it, beside the currency."""
    needs_field: str = "price"
    """Where it heeds the kind: what that must have."""


_PRICES, _COVERAGE, _SALES = N_("Prices"), N_("Coverage"), N_("Sales")
_STOCK, _PARTS = N_("Stock"), N_("Parts")
_DATES = ("since", "until")
# fmt: off
REPORTS = {entry.name: entry for entry in (
    Entry("price-histogram", _PRICES, N_("Spread"), price_reports.histogram, ("kind", "log")),
    Entry("prices-by-category", _PRICES, N_("By category"), price_reports.by_category,
          ("kind", "log"), "category"),
    Entry("prices", _PRICES, N_("Statistics"), price_reports.statistics, ("kind",)),
    Entry("price-history", _PRICES, N_("Over time"), price_reports.over_time, ("product",)),
    Entry("offers", _PRICES, N_("Suppliers' offers"), offer_reports.offers),
    Entry("cost-changes", _PRICES, N_("Cost changes"), offer_reports.cost_changes, _DATES),
    Entry("outliers", _PRICES, N_("Outliers"), outliers.outliers, ("kind", "with_fine")),
    Entry("coverage", _COVERAGE, N_("Filled fields"), coverage.coverage, ("kind", "split"), ""),
    Entry("revenue", _SALES, N_("Revenue"), sales_reports.revenue, ("period", *_DATES)),
    Entry("top-products", _SALES, N_("Top products"), sales_reports.top_products, _DATES),
    Entry("payments", _SALES, N_("Payment methods"), sales_reports.payments, _DATES),
    Entry("customer-types", _SALES, N_("Customer types"), sales_reports.customer_types, _DATES),
    Entry("daily-sales", _SALES, N_("Each item by day"), sales_reports.daily_sales, _DATES),
    Entry("stock", _STOCK, N_("On hand"), stock_reports.on_hand, ("store",)),
    Entry("reorder", _STOCK, N_("To reorder"), stock_reports.to_reorder, ("store",)),
    Entry("unknown-items", _STOCK, N_("Not in the catalogue"), stock_reports.unknown_items),
    Entry("lead-times", _STOCK, N_("Lead times"), stock_reports.lead_times),
    Entry("spec-price", _PARTS, N_("Spec against price"), part_reports.spec_against_price,
          ("spec", "log")),
    Entry("best-value", _PARTS, N_("Torque for the money"), part_reports.best_value),
)}
# fmt: on
ON_PAPER = sorted(REPORTS.values(), key=lambda entry: entry.group not in (_SALES, _STOCK))
"""What a manager reads first comes first."""
