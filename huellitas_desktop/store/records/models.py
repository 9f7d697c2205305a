"""Today's schema. A test holds the migrations to it.

The models are bound to no database, since one process may use several: bind each query.
Money is in cents and quantities in millionths, because SQLite has no exact decimals.
"""

import peewee as pw

from huellitas_desktop.tables.schema import Schema


class SchemaVersion(pw.Model):
    version = pw.IntegerField(primary_key=True)

    class Meta:
        table_name = "hd_schema"


class Stamped(pw.Model):
    """A row carries the run and the line that last changed it."""

    row_key = pw.TextField()
    run_id = pw.IntegerField()
    line = pw.IntegerField()

    class Meta:
        primary_key = pw.CompositeKey("row_key")


class Customer(Stamped):
    email = pw.TextField(null=True)
    first_name = pw.TextField(null=True)
    last_name = pw.TextField(null=True)
    address = pw.TextField(null=True)
    phone = pw.TextField(null=True)
    segment = pw.TextField(null=True)
    generated = pw.BooleanField(null=True)

    class Meta:
        table_name = "hd_customer"


class Item(Stamped):
    sku = pw.TextField(null=True)
    name = pw.TextField(null=True)


class Link(Item):
    """A supplier's code, or any other name or code, by which a product is known."""

    supplier = pw.TextField(null=True)
    code = pw.TextField(null=True)

    class Meta:
        table_name = "hd_product_link"


class Priced(Item):
    price = pw.BigIntegerField(null=True)
    currency = pw.TextField(null=True)


class Product(Priced):
    variant = pw.TextField(null=True)
    price_estimated = pw.BooleanField(null=True)
    cost = pw.BigIntegerField(null=True)
    cost_currency = pw.TextField(null=True)
    stock = pw.BigIntegerField(null=True)
    counted_on = pw.DateField(null=True)
    min_stock = pw.BigIntegerField(null=True)
    category = pw.TextField(null=True)
    subcategory = pw.TextField(null=True)
    brand = pw.TextField(null=True)
    barcode = pw.TextField(null=True)
    supplier = pw.TextField(null=True)
    image = pw.TextField(null=True)
    description = pw.TextField(null=True)
    active = pw.BooleanField(null=True)

    class Meta:
        table_name = "hd_product"


class OrderLine(Priced):
    supplier = pw.TextField(null=True)
    order_id = pw.TextField(null=True)
    delivery_note = pw.TextField(null=True)
    order_date = pw.DateField(null=True)
    shipment_date = pw.DateField(null=True)
    last_name = pw.TextField(null=True)
    first_name = pw.TextField(null=True)
    category = pw.TextField(null=True)
    publication = pw.TextField(null=True)
    quantity = pw.BigIntegerField(null=True)
    total = pw.BigIntegerField(null=True)

    class Meta:
        table_name = "hd_order_line"


class SaleLine(Priced):
    store = pw.TextField(null=True)
    sale_id = pw.TextField(null=True)
    date = pw.DateField(null=True)
    customer_id = pw.TextField(null=True)
    quantity = pw.BigIntegerField(null=True)
    total = pw.BigIntegerField(null=True)
    payment_method = pw.TextField(null=True)
    customer_type = pw.TextField(null=True)

    class Meta:
        table_name = "hd_sale_line"


class Part(Priced):
    source = pw.TextField(null=True)
    brand = pw.TextField(null=True)
    category = pw.TextField(null=True)
    status = pw.TextField(null=True)
    url = pw.TextField(null=True)
    raw_specs_json = pw.TextField(null=True)
    weight_g = pw.BigIntegerField(null=True)
    length_mm = pw.BigIntegerField(null=True)
    width_mm = pw.BigIntegerField(null=True)
    height_mm = pw.BigIntegerField(null=True)
    shaft_diameter_mm = pw.BigIntegerField(null=True)
    gear_ratio = pw.BigIntegerField(null=True)
    rated_voltage_v = pw.BigIntegerField(null=True)
    no_load_speed_rpm = pw.BigIntegerField(null=True)
    no_load_current_ma = pw.BigIntegerField(null=True)
    stall_current_ma = pw.BigIntegerField(null=True)
    stall_torque_ozin = pw.BigIntegerField(null=True)
    nema_size = pw.BigIntegerField(null=True)
    steps_per_rev = pw.BigIntegerField(null=True)
    holding_torque_ozin = pw.BigIntegerField(null=True)
    spec_count = pw.BigIntegerField(null=True)
    encoder = pw.BooleanField(null=True)

    class Meta:
        table_name = "hd_part"


def _journal_of(model: type[Stamped]) -> type[Stamped]:
    """The same columns, holding each row as it was before a run changed it."""

    class Journal(model):  # type: ignore[misc, valid-type]
        replaced_by = pw.IntegerField()

        class Meta:
            table_name = f"{table_name(model)}_journal"
            primary_key = pw.CompositeKey("replaced_by", "row_key")

    return Journal


class RunRecord(pw.Model):
    id = pw.AutoField()
    status = pw.TextField()
    kind = pw.TextField(null=True)
    source = pw.TextField()
    source_hash = pw.TextField(null=True)
    who = pw.TextField()
    started = pw.DateTimeField()  # UTC
    seconds = pw.DoubleField()
    added = pw.IntegerField()
    updated = pw.IntegerField()
    unchanged = pw.IntegerField()
    duplicates = pw.IntegerField()
    skipped = pw.IntegerField()
    held = pw.IntegerField()
    removed = pw.IntegerField()
    message = pw.TextField()
    set_aside = pw.BooleanField()
    dismissed = pw.BooleanField()
    backup = pw.TextField(null=True)
    log = pw.TextField(null=True)
    recipe = pw.TextField()  # JSON
    sources = pw.TextField()  # JSON
    details = pw.TextField()  # JSON: headers, conclusions, the first problems and changes
    dated = pw.DateField(null=True)  # as the file states, or else it is the day of `started`
    keys_hash = pw.TextField(null=True)  # an original: its rows' keys, if it left any unchanged

    class Meta:
        table_name = "hd_run"


class RunMatch(pw.Model):
    """The run's file held rows that an earlier run had stored."""

    run_id = pw.IntegerField()
    earlier_run_id = pw.IntegerField()

    class Meta:
        table_name = "hd_run_match"
        primary_key = pw.CompositeKey("run_id", "earlier_run_id")


class RunEffect(pw.Model):
    """The lines on which a rule changed a field."""

    run_id = pw.IntegerField()
    position = pw.IntegerField()
    rule = pw.TextField()  # JSON
    sentence = pw.TextField()
    field = pw.TextField()
    lines = pw.BlobField()  # zlib, of the steps between lines as little-endian 32-bit integers

    class Meta:
        table_name = "hd_run_effect"
        primary_key = pw.CompositeKey("run_id", "position")


class LeftOut(pw.Model):
    """A row that was held or skipped."""

    run_id = pw.IntegerField()
    line = pw.IntegerField()
    held = pw.BooleanField()
    cells = pw.TextField()  # JSON
    problems = pw.TextField()  # JSON

    class Meta:
        table_name = "hd_left_out"
        primary_key = pw.CompositeKey("run_id", "line")


class OriginalChunk(pw.Model):
    source_hash = pw.TextField()
    position = pw.IntegerField()
    size = pw.IntegerField()
    data = pw.BlobField()  # zstd

    class Meta:
        table_name = "hd_original"
        primary_key = pw.CompositeKey("source_hash", "position")


class SavedRecipe(pw.Model):
    name = pw.TextField(primary_key=True)
    document = pw.TextField()  # JSON, as it is exported

    class Meta:
        table_name = "hd_recipe"


class RecipeChange(pw.Model):
    """A run saved a recipe that was new, or not as it had been."""

    run_id = pw.IntegerField()
    old = pw.TextField(null=True)  # JSON
    new = pw.TextField()  # JSON

    class Meta:
        table_name = "hd_recipe_change"
        primary_key = pw.CompositeKey("run_id")


class Translation(pw.Model):
    original_hash = pw.TextField()
    language = pw.TextField()
    original = pw.TextField()
    translation = pw.TextField()
    service = pw.TextField(null=True)  # unknown for those of version 0.1.0

    class Meta:
        table_name = "hd_translation"
        primary_key = pw.CompositeKey("original_hash", "language")


class FinePrice(pw.Model):
    """An outlier that a manager has marked as fine."""

    kind = pw.TextField()
    outlier = pw.TextField()  # a hash of its item, category, currency and price

    class Meta:
        table_name = "hd_fine_price"
        primary_key = pw.CompositeKey("kind", "outlier")


class Published(pw.Model):
    """Which of a web shop's rows a product is."""

    site = pw.TextField()
    sku = pw.TextField()
    row_id = pw.BigIntegerField()
    name = pw.TextField()  # as it was last published
    added = pw.BooleanField()  # by us, rather than found there
    withdrawn = pw.BooleanField()  # made inactive by us
    sent = pw.TextField(null=True)  # JSON: our values as last published, where that is known

    class Meta:
        table_name = "hd_published"
        primary_key = pw.CompositeKey("site", "sku")


class PublishedUser(pw.Model):
    """A customer's details, as last published to a web shop."""

    site = pw.TextField()
    email = pw.TextField()
    sent = pw.TextField()  # JSON

    class Meta:
        table_name = "hd_published_user"
        primary_key = pw.CompositeKey("site", "email")


def table_name(model: type[pw.Model]) -> str:
    return str(model._meta.table_name)


_ROWS: dict[str, type[Stamped]] = {
    "products": Product,
    "orders": OrderLine,
    "sales": SaleLine,
    "parts": Part,
    "customers": Customer,
    "links": Link,
}
_JOURNALS = {name: _journal_of(model) for name, model in _ROWS.items()}
MODELS: tuple[type[pw.Model], ...] = (
    *(SchemaVersion, RunRecord, RunMatch, RunEffect, LeftOut, OriginalChunk, SavedRecipe, Translation),
    *(FinePrice, Published, PublishedUser, RecipeChange),
    *_ROWS.values(),
    *_JOURNALS.values(),
)


def rows_of(kind: Schema) -> type[Stamped]:
    return _ROWS[kind.name]


def journal_of(kind: Schema) -> type[Stamped]:
    return _JOURNALS[kind.name]
