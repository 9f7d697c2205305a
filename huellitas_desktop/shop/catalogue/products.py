"""The catalogue."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Field
from huellitas_desktop.tables.schema import FieldType
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.schema import Need
from huellitas_desktop.shop.catalogue.rules.brand_name import BrandName
from huellitas_desktop.shop.catalogue.rules.category_path import CategoryPath
from huellitas_desktop.shop.catalogue.rules.estimated_price import EstimatesYield
from huellitas_desktop.shop.catalogue.rules.find_product import FindProduct
from huellitas_desktop.shop.catalogue.rules.first_image import FirstImage
from huellitas_desktop.importing.rules.text.html_text import HtmlText
from huellitas_desktop.shop.catalogue.rules.keep_ours import KeepOurs
from huellitas_desktop.importing.rules.amounts.price_jumps import PriceJumps
from huellitas_desktop.importing.rules.amounts.real_prices import RealPrices
from huellitas_desktop.rules.required import ProductNeeds
from huellitas_desktop.shop.catalogue.rules.same_product import SameProduct
from huellitas_desktop.shop.stock.stock_count import StockCount
from huellitas_desktop.shop.stock.stock_phrases import StockPhrases
from huellitas_desktop.importing.rules.amounts.stored_currency import StoredCurrency

PRODUCTS = Schema(
    name="products",
    title=N_("Products"),
    description=N_("A catalogue, a price list or a stock count"),
    fields=(
        Field("sku", N_("Code"), FieldType.CODE, vital=True),
        Field("name", N_("Name"), vital=True),
        Field("variant", N_("Variant")),
        Field("price", N_("Price"), FieldType.MONEY, currency="currency", vital=True),
        Field("currency", N_("Currency"), FieldType.CURRENCY, vital=True),
        Field("price_estimated", N_("Price is estimated"), FieldType.YES_NO, default=0),
        Field("cost", N_("Cost"), FieldType.MONEY, currency="cost_currency", vital=True),
        Field("cost_currency", N_("Cost currency"), FieldType.CURRENCY),
        Field("stock", N_("Stock"), FieldType.QUANTITY, vital=True),
        Field("counted_on", N_("Counted on"), FieldType.DATE),
        Field("min_stock", N_("Minimum stock"), FieldType.QUANTITY),
        Field("category", N_("Category"), shown_when_empty=N_("General")),
        Field("subcategory", N_("Subcategory")),
        Field("brand", N_("Brand")),
        Field("barcode", N_("Barcode"), FieldType.CODE),
        Field("supplier", N_("Supplier")),
        Field("image", N_("Image")),
        Field("description", N_("Description")),
        Field("active", N_("Active"), FieldType.YES_NO, default=1),
    ),
    key=("sku",),
    needs=(Need(N_("a name or a code"), (("name",), ("sku",), ("description",), ("barcode",))),),
    usual_rules=(
        BrandName("brand"),
        FirstImage("image"),
        StockPhrases("stock"),
        CategoryPath(),
        HtmlText("description"),
    ),
    rules=(
        RealPrices(),
        FindProduct(),
        SameProduct(),
        ProductNeeds(),
        KeepOurs(),
        EstimatesYield(),
        StoredCurrency(),
        StockCount(),
        PriceJumps(),
    ),
    units="stock",
    together=(
        ("price", "currency", "price_estimated"),
        ("cost", "cost_currency"),
        ("stock", "counted_on"),
        ("category", "subcategory"),
    ),
)
