import datetime
from decimal import Decimal

import pytest
from babel.messages import Catalog, mofile

from huellitas_desktop.core import formats, i18n


@pytest.fixture
def in_spanish(tmp_path, monkeypatch):
    catalog = Catalog("es")
    catalog.add("Price", "Precio")
    catalog.add("{field} “{value}” is negative.", "{field} «{value}» es negativo.")
    folder = tmp_path / "es" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    with (folder / "huellitas.mo").open("wb") as file:
        mofile.write_mo(file, catalog)
    monkeypatch.setattr(i18n, "LOCALES", tmp_path)
    monkeypatch.setenv("HUELLITAS_LANG", "es")
    caches = i18n.catalogue, formats.locale
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


@pytest.mark.usefixtures("in_spanish")
def test_a_stored_problem_is_worded_in_the_readers_language(shop):
    plan = shop.study("products", "sku,name,price\nA,Cama,-5\n").plan
    assert plan.problems()[0].message(plan.kind) == "Precio «-5» es negativo."


@pytest.mark.usefixtures("in_spanish")
def test_figures_follow_the_language():
    assert formats.money(Decimal("1234.5")) == "1.234,50"
    assert formats.long_date(datetime.date(2025, 4, 3)) == "3 de abril de 2025"
