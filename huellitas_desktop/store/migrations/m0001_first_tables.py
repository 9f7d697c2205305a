"""Each kind's rows and journal; links; runs; originals; recipes."""

import peewee as pw

from huellitas_desktop.store.migrations.tables import create_rows_table, create_table


def up(database: pw.Database) -> None:
    create_table(database, "hd_schema", "version", integer="version")
    create_table(
        database,
        "hd_run",
        "id",
        auto="id",
        text="status kind? source source_hash? who message backup? log? recipe sources details",
        timestamp="started",
        double="seconds",
        boolean="set_aside dismissed",
        integer="added updated unchanged duplicates skipped held removed",
    )
    create_table(database, "hd_run_match", "run_id earlier_run_id", integer="run_id earlier_run_id")
    create_table(
        database,
        "hd_run_effect",
        "run_id position",
        integer="run_id position",
        text="rule sentence field",
        blob="lines",
    )
    create_table(
        database,
        "hd_left_out",
        "run_id line",
        integer="run_id line",
        boolean="held",
        text="cells problems",
    )
    create_table(
        database,
        "hd_original",
        "source_hash position",
        text="source_hash",
        integer="position size",
        blob="data",
    )
    create_rows_table(
        database,
        "hd_product",
        text="sku? name? variant? currency? cost_currency? category? subcategory? brand? barcode? "
        "supplier? image? description?",
        bigint="price? cost? stock? min_stock?",
        date="counted_on?",
        boolean="price_estimated? active?",
    )
    create_rows_table(
        database,
        "hd_order_line",
        text="supplier? order_id? delivery_note? sku? name? last_name? first_name? category? "
        "publication? currency?",
        date="order_date? shipment_date?",
        bigint="quantity? price? total?",
    )
    create_rows_table(
        database,
        "hd_sale_line",
        text="store? sale_id? sku? name? customer_id? currency? payment_method? customer_type?",
        date="date?",
        bigint="quantity? price? total?",
    )
    create_rows_table(database, "hd_product_link", text="supplier? code? sku? name?")
    create_table(database, "hd_fine_price", "kind outlier", text="kind outlier")
    create_table(database, "hd_recipe", "name", text="name document")
    create_table(
        database,
        "hd_translation",
        "original_hash language",
        text="original_hash language original translation",
    )
    create_rows_table(
        database,
        "hd_part",
        text="source? sku? name? brand? category? status? url? currency? raw_specs_json?",
        bigint="price? weight_g? length_mm? width_mm? height_mm? shaft_diameter_mm? gear_ratio? "
        "rated_voltage_v? no_load_speed_rpm? no_load_current_ma? stall_current_ma? "
        "stall_torque_ozin? nema_size? steps_per_rev? holding_torque_ozin? spec_count?",
        boolean="encoder?",
    )
    create_rows_table(
        database,
        "hd_customer",
        text="email? first_name? last_name? address? phone? segment?",
        boolean="generated?",
    )
    create_table(
        database,
        "hd_published",
        "site sku",
        text="site sku name",
        bigint="row_id",
        boolean="added withdrawn",
    )
    database.execute_sql(
        "CREATE VIEW hd_daily_sales AS SELECT COALESCE(sku, name) AS item, date, currency, "
        "SUM(quantity) / 1000000.0 AS quantity, SUM(total) / 100.0 AS total "
        "FROM hd_sale_line GROUP BY 1, 2, 3"
    )
