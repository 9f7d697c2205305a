"""Days found through the key are those that reading every row finds."""

import datetime

import pytest

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data.figures import open_figures
from huellitas_desktop.shop.reporting.periods import days_with_sales

DAY = datetime.date.fromisoformat
DAYS = ("", "2025-05-31", "2025-06-01", "2025-06-30", "2025-07-01")


@pytest.mark.parametrize("stores", [("", "Sur", "Sur 2", "Ñu"), ("Sur", "x" * 600)])
def test_a_months_lines_and_the_first_and_last_days(shop_on_both, stores):
    lines = "".join(f"{store},7,{day},A,1,5\n" for store in stores for day in DAYS)
    shop_on_both.load("sales", "store,id,date,sku,quantity,price\n" + lines)
    june = {"since": DAY("2025-06-01"), "until": DAY("2025-06-30")}
    count = str(len(stores))
    assert shop_on_both.report("revenue", "date", "lines", **june) == [
        ("2025-06-01", count),
        ("2025-06-30", count),
    ]
    with open_figures(shop_on_both.workspace, Progress(), DAY("2025-06-30")) as figures:
        assert days_with_sales(figures) == (DAY("2025-05-31"), DAY("2025-06-30"))
