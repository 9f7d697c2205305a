from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data.browsing import listing
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.tables.query import Condition, Filter, Query

CATALOGUE = """sku,name,price,stock,counted_on,category,active
A,ARNÉS pequeño,10,1,2025-01-05,Perros,yes
B,Árbol 100% [sisal],9.5,2,2025-02-05,Gatos,no
C,bol a*b,,,,,
D,Zeta (x),200,,,Perros grandes,
"""
QUERIES = [
    (Query("arnes PEQUEÑO"), "A"),
    (Query("perros arnés"), "A"),
    (Query("%"), "B"),
    (Query("[sisal]"), "B"),
    (Query("*"), "C"),
    (Query("(x"), "D"),
    (Query("general"), "C"),
    (Query("2025-02"), "B"),
    (Query("_ ' \\"), ""),
    (Query(filters=(Filter("category", Condition.EQUALS, "perros"),)), "A"),
    (Query(filters=(Filter("category", Condition.CONTAINS, "perros"),)), "AD"),
    (Query(filters=(Filter("price", Condition.AT_LEAST, 1000),)), "AD"),
    (Query("o", (Filter("price", Condition.AT_MOST, 1000),)), "AB"),
    (Query(filters=(Filter("counted_on", Condition.AT_LEAST, "2025-02-01"),)), "B"),
    (Query(filters=(Filter("active", Condition.EQUALS, 0),)), "B"),
    (Query(filters=(Filter("price", Condition.EMPTY),)), "C"),
    (Query(filters=(Filter("stock", Condition.FILLED),)), "AB"),
    (Query(sort="name"), "BACD"),
    (Query(sort="price"), "BADC"),
    (Query(sort="price", descending=True), "DABC"),
]


def test_searching_filtering_and_sorting(shop_on_both):
    shop_on_both.load("products", CATALOGUE)
    for query, expected in QUERIES:
        found = listing(shop_on_both.workspace, KINDS["products"], query, Progress())
        assert "".join(found.keys) == expected, query
