"""Reads tables through the cache, and checks them against plain SQL."""

from huellitas_desktop.base.home import home_folder
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.shop.catalogue.aliases import LINKS
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.shop.stock.counts import COUNTS
from huellitas_desktop.store.cache import columns, pieces
from huellitas_desktop.store.database import bulk
from huellitas_desktop.tables.keys import KEY

CACHED = [*(KINDS[name] for name in ("products", "sales", "orders", "parts")), LINKS, COUNTS]


def cache_small_tables(monkeypatch):
    monkeypatch.setattr(columns, "FEWEST_KEPT", 1)
    monkeypatch.setattr(pieces, "PIECE_ROWS", 3)


def cache_files():
    return {path for path in (home_folder() / "cache").rglob("*") if path.is_file()}


def count_fetches(monkeypatch):
    """Returns a list that gains the number of rows of each whole-column read of the database."""
    sizes, packed = [], bulk.packed

    def counted(*given):
        found = packed(*given)
        sizes.append(found.size)
        return found

    monkeypatch.setattr(bulk, "packed", counted)
    return sizes


def _text(cell):
    return "" if cell is None else str(int(cell) if isinstance(cell, bool) else cell)


def _cells(frame):
    return [tuple(map(_text, row)) for row in frame.to_numpy(object, na_value=None)]


def _plain(database, table, names, order):
    with database.transaction():
        statement = f"SELECT {bulk.quoted(names)} FROM {table} ORDER BY {order}"
        return [tuple(map(_text, row)) for row in database.execute_sql(statement)]


def assert_true_in(database, kinds=CACHED, names=None):
    for kind in kinds:
        read = names or [KEY, "run_id", *kind.columns]
        journal = _plain(database, f"{kind.table}_journal", read, f"replaced_by, {KEY}")
        found = columns.every_version(database, kind, read, Progress())
        assert _cells(found) == journal + _plain(database, kind.table, read, KEY), kind.table


def assert_true(shop, kinds=CACHED, names=None):
    """The rows and their journals, in order. This also fills the cache."""
    with shop.database() as database:
        assert_true_in(database, kinds, names)
