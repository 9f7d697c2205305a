"""What each supplier asks."""

from huellitas_desktop.base.i18n import _
from huellitas_desktop.shop.catalogue.products import PRODUCTS
from huellitas_desktop.shop.reporting import tables
from huellitas_desktop.shop.reporting.figures import Figures
from huellitas_desktop.shop.suppliers.offers import OFFERS
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables.query import Rows
from huellitas_desktop.tables.report import Ask, Record, Report
from huellitas_desktop.values import columns as col


def offers(figures: Figures, ask: Ask) -> Report:
    def behind(one: Record) -> Rows:
        return Rows(PRODUCTS.name, (tables.same("sku", one["item"]),))

    products = figures.rows(PRODUCTS.name, ("product_id", "sku", "name", "variant"))
    found = rows.whole_table(figures.database, OFFERS)
    found = found[col.among(found["product_id"], products["product_id"])]
    ours = col.aligned(
        products[["sku", "name", "variant"]], products["product_id"], found["product_id"]
    )
    found = found.assign(
        item=ours["sku"],
        name=col.joined_filled([ours["name"], ours["variant"]], " · "),
        currency=found["cost_currency"],
    )
    fields = (
        tables.ITEM,
        tables.NAME,
        OFFERS["supplier"],
        OFFERS["code"],
        tables.CURRENCY,
        OFFERS["cost"],
        OFFERS["dated"],
    )
    note = _(
        "A product's cost is the offer of its own supplier. To choose another, correct the "
        "product's supplier in Data."
    )
    return Report(fields, col.sorted_by(found, ["item", "currency", "cost"]), behind, note=note)
