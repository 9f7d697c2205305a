import peewee as pw
import pytest

from huellitas_desktop.base.errors import Failure
from huellitas_desktop.shop.kinds import WRITING_KINDS, tables_of
from huellitas_desktop.store import migrations
from huellitas_desktop.store.data.row_models import journal_of, rows_of
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.store.records import models


def test_the_migrations_build_what_the_models_describe(shop_on_both):
    schemas = tables_of(WRITING_KINDS.values())
    every = [*models.MODELS, *map(rows_of, schemas), *map(journal_of, schemas)]
    with shop_on_both.database() as database:
        assert set(database.get_tables()) == set(map(table_name, every))

        def shape(table):
            columns = database.get_columns(table)
            return {(c.name, c.data_type, c.null, c.primary_key) for c in columns}

        migrated = {table: shape(table) for table in database.get_tables()}
        database.execute_sql("DROP VIEW hd_daily_sales")
        with database.bind_ctx(every):
            database.drop_tables(every)
            database.create_tables(every)
        assert migrated == {table: shape(table) for table in database.get_tables()}


def test_a_later_step_is_applied_once_and_keeps_the_data(shop_on_both, monkeypatch):
    shop = shop_on_both
    shop.load("products", "sku,name\nA,Cama\n")

    def step(database):
        database.execute_sql("ALTER TABLE hd_product ADD COLUMN shelf TEXT")

    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, step])
    assert shop.table("products", "name") == ["Cama"]
    assert shop.sql("SELECT sku, shelf FROM hd_product") == [("A", None)]


def test_a_step_that_fails_leaves_no_trace(shop_on_both, monkeypatch):
    shop = shop_on_both
    shop.load("products", "sku,name\nA,Cama\n")

    def step(database):
        database.execute_sql("DELETE FROM hd_product")
        raise pw.OperationalError("disk is full")

    with monkeypatch.context() as patched:
        patched.setattr(migrations, "STEPS", [*migrations.STEPS, step])
        with pytest.raises(Failure, match="disk is full"):
            shop.rows("products")
    assert shop.table("products", "name") == ["Cama"]


def test_a_newer_database_is_refused_untouched(shop_on_both):
    shop = shop_on_both
    with shop.database() as database:
        database.execute_sql("INSERT INTO hd_schema VALUES (999)")
        run = shop.run("products", "sku,name\nA,Cama\n")
        assert (run.status, "newer" in run.message) == ("failed", True)
        assert database.execute_sql("SELECT COUNT(*) FROM hd_run").fetchone() == (0,)


def test_sql_users_have_a_view_of_daily_sales(shop_on_both):
    shop_on_both.load(
        "sales", "sale_id,date,sku,quantity,total\n1,2025-03-04,A,1.5,2.25\n2,2025-03-04,A,1,3\n"
    )
    assert shop_on_both.sql("SELECT item, currency, quantity, total FROM hd_daily_sales") == [
        ("A", "ARS", 2.5, 5.25)
    ]
