import pytest

from huellitas_desktop.importing.answers import Repeats
from tests.support.shop import codes

TWO_PRICES = "sku,name,price\nA,Collar,10\nB,Cama,5\nA,Collar,11\nA,Collar,10.00\n"


def tickets(*lines):
    return "id,sku,quantity,price\n" + "".join(
        f"{line[0]},{line[1]},{line[2:] or 1},10\n" for line in lines
    )


def test_the_same_values_load_once_however_they_are_written(shop):
    shop.load(
        "products",
        "sku,name,price\nA,Collar,10\n A ,Collar,$ 10.00\n",
        {"added": 1, "duplicates": 1},
    )


def test_different_values_are_all_held_and_point_at_each_other(shop):
    run = shop.load("products", TWO_PRICES, {"added": 1, "held": 3})
    assert [(p.line, p.details["other"]) for p in run.problems] == [(2, "4"), (4, "2"), (5, "4")]


@pytest.mark.parametrize(("keep", "price"), [(Repeats.FIRST, "10.00"), (Repeats.LAST, "12.00")])
def test_keeping_one(shop, keep, price):
    shop.load("products", TWO_PRICES + "A,Collar,12\n", repeats=keep)
    assert shop.table("products", "price") == [price, "5.00"]


def test_a_faulty_twin_holds_the_good_one(shop):
    shop.load(
        "products", "sku,name,price\nA,Collar,doce\nA,Collar,\nB,Cama,5\n", {"added": 1, "held": 2}
    )


def test_ids_that_never_span_items_are_not_tickets(shop):
    shop.load("sales", tickets("1A", "1A", "2B", "2B3"), {"added": 1, "duplicates": 1, "held": 2})
    shop.another().load(
        "sales", tickets("1A", "1A", "2B", "2B3"), {"added": 4}, repeats=Repeats.ALL
    )


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("1A 1B 1A", {"added": 3}),
        ("1A 1B 2A 2A", {"added": 4}),
        ("1A 1B 1A 1B2", {"added": 4}),
        ("1A 1B 2C 1A 1B", {"added": 3, "duplicates": 2}),
        ("1A 1A 1B 1A 1A 1B 1A 1A 1B", {"added": 3, "duplicates": 6}),
    ],
)
def test_only_a_whole_ticket_repeats(shop, lines, expected):
    shop.load("sales", tickets(*lines.split()), expected)
    assert shop.load("sales", tickets(*lines.split())).counts.unchanged == expected["added"]


def test_a_held_line_keeps_its_place_on_the_ticket(shop):
    shop.load("sales", tickets("1A2", "1A3", "1B"))
    shop.load("sales", tickets("1Ax", "1A3", "1B"), {"unchanged": 2, "held": 1})


def test_sales_without_ids_are_keyed_by_content_and_occurrence(shop):
    line = "2025-05-02,Snack,3000,Cash\n"
    header = "date,name,total,payment_method\n"
    shop.load("sales", header + line * 2, {"added": 2})
    shop.load(
        "sales", header + line.replace("Cash", "Card") + line * 3, {"added": 2, "unchanged": 2}
    )


def test_a_missing_id_is_held_where_the_file_has_ids(shop):
    assert codes(shop.load("sales", "id,date,total\n1,2025-01-01,5\n,2025-01-01,5\n")) == [
        (3, "missing")
    ]


def test_stores_and_days_keep_their_tickets_apart(shop):
    text = "store,date,id,total\nSur,2025-01-01,1,5\nNorte,2025-01-01,1,6\nSur,2025-01-02,1,7\n"
    shop.load("sales", text, {"added": 3})
