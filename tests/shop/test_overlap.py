import pytest

from huellitas_desktop.importing.answers import Overlap
from tests.support.shop import codes

HEADER = "date,name,total\n"
SNACK, BED, FIXED, NEXT_DAY = (
    f"2025-05-0{line}\n" for line in ("2,Snack,300", "2,Cama,1000", "2,Cama,1200", "3,Bol,7")
)
CORRECTED = HEADER + SNACK + FIXED


@pytest.fixture
def shop(shop_on_both):
    shop_on_both.load("sales", HEADER + SNACK + BED + NEXT_DAY)
    return shop_on_both


def totals(shop):
    return sorted(float(total) for total in shop.table("sales", "total"))


@pytest.mark.parametrize(
    "text", [CORRECTED, HEADER + SNACK, "id,date,name,total\n1,2025-05-02,Snack,300\n"]
)
def test_a_stored_day_with_lines_lacking_is_a_question(shop, text):
    message = shop.run("sales", text).message
    assert all(
        part in message
        for part in ("May 2, 2025", "--overlap add", "--overlap replace", "--set store=")
    )
    assert totals(shop) == [7, 300, 1000]


def test_another_till_and_a_fuller_export_are_not(shop):
    shop.load("sales", CORRECTED, {"added": 2}, constants={"store": "Caja 2"})
    shop.load("sales", HEADER + SNACK + BED + FIXED, {"added": 1, "unchanged": 2})


def test_more_sales_are_added_and_safe_to_repeat(shop):
    assert codes(shop.load("sales", CORRECTED, overlap=Overlap.ADD)) == [(2, "same-sale")]
    shop.load("sales", CORRECTED, {"unchanged": 2})
    assert totals(shop) == [7, 300, 1000, 1200]


def test_a_corrected_export_replaces_its_own_days_and_store(shop):
    shop.load("sales", HEADER + BED, constants={"store": "Caja 2"})
    preview = shop.run("sales", CORRECTED, dry_run=True, overlap=Overlap.REPLACE)
    assert (preview.removals, totals(shop)) == (["2025-05-02 / Cama"], [7, 300, 1000, 1000])
    run = shop.load(
        "sales", CORRECTED, {"added": 1, "unchanged": 1, "removed": 1}, overlap=Overlap.REPLACE
    )
    assert (run.counts.read, totals(shop)) == (2, [7, 300, 1000, 1200])
    assert shop.sql("SELECT replaced_by, total, run_id FROM hd_sale_line_journal") == [
        (run.id, 100000, 1)
    ]
    assert (
        shop.run("sales", HEADER + SNACK + BED + NEXT_DAY).status == "refused"
    )  # the old export again


def test_numbered_lines_are_replaced_too_but_not_in_favour_of_held_ones(shop):
    shop.load("sales", "id,date,total\n1,2025-06-01,1\n2,2025-06-01,2\n3,2025-06-01,3\n")
    text = "id,date,total\n1,2025-06-01,1\n2,2025-06-01,x\n"
    shop.load("sales", text, {"unchanged": 1, "held": 1, "removed": 1}, overlap=Overlap.REPLACE)
    shop.load("sales", HEADER + "2025-05-02,Cama,x\n", {"held": 1}, overlap=Overlap.REPLACE)
