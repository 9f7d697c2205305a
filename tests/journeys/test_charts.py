import openpyxl
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from huellitas_desktop.ui.widgets import dialogs
from tests.shop.test_reports import SALES, catalogue

BEDS = "sku,name,category,price\n" + catalogue([500, 520, 480, 610, 450, 52000])


def show(clerk, title):
    clerk.click("Charts")
    clerk.pick("Reports", f"  {title}")


def drawn(clerk, sort):
    return [item for item in clerk.control("Chart").plotItem.items if isinstance(item, sort)]


def point_at(clerk, x, y):
    plot = clerk.control("Chart")
    plot.grab()
    return plot, plot.plotItem.vb.mapViewToScene(QPointF(x, y))


def click_at(clerk, x, y):
    plot, position = point_at(clerk, x, y)
    QTest.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=plot.mapFromScene(position))
    clerk.settle()


def test_bars_show_their_figures_and_open_their_rows(clerk, shop):
    shop.load("sales", SALES)
    show(clerk, "Top products")
    assert drawn(clerk, pg.BarGraphItem)[0].opts["x1"].tolist() == [6, 0.3]
    plot, position = point_at(clerk, 3, 0)
    plot.scene().sigMouseMoved.emit(position)
    assert "Total: 6.00" in QToolTip.text()
    click_at(clerk, 3, 0)
    assert sorted(row["Sale number"] for row in clerk.rows()) == ["3", "4", "6"]
    clerk.click("Charts")
    clerk.choose("Currency", "USD")
    assert [row["Total"] for row in clerk.rows()] == ["9.00"]


def test_revenue_by_month_opens_a_months_lines(clerk, shop):
    shop.load("sales", SALES)
    show(clerk, "Revenue")
    clerk.choose("Period", "By month")
    (columns,) = drawn(clerk, pg.BarGraphItem)
    assert columns.opts["height"].tolist() == [0.1, 5.2]
    click_at(clerk, columns.opts["x0"][1] + 10, 1)
    assert [row["Sale number"] for row in clerk.rows()] == ["2", "3", "6"]


def test_the_histogram_and_boxes_draw_the_statistics(clerk, shop):
    shop.load("products", BEDS)
    show(clerk, "Spread")
    clerk.choose("Scale", "Even scale")
    assert drawn(clerk, pg.BarGraphItem)[0].opts["height"].tolist() == [5, 0, 0, 0, 1]
    assert {line.value() for line in drawn(clerk, pg.InfiniteLine)} == {510, 9093.33}
    clerk.pick("Reports", "  By category")
    (box,) = drawn(clerk, pg.BarGraphItem)
    assert (box.opts["x0"].tolist(), box.opts["x1"].tolist()) == ([485], [587.5])


def test_an_outlier_is_marked_as_fine_or_corrected_from_home(clerk, shop):
    shop.load("products", BEDS)
    clerk.click("Data")
    clerk.click("Home")
    clerk.control("See Prices to check").click()
    clerk.settle()
    clerk.select(0)
    clerk.click("It is fine")
    assert "No price is far" in clerk.text()
    assert shop.report("outliers", "item") == []
    clerk.click("Show those marked as fine")
    clerk.select(0)
    clerk.click("It is not fine")
    (points,) = drawn(clerk, pg.ScatterPlotItem)
    assert [10 ** side[0] for side in points.getData()] == pytest.approx([510, 52000])
    clerk.select(0)
    clerk.click("Correct…")
    clerk.type("Price", "520")
    clerk.click("Update 1")
    assert "No price is far" in clerk.text()
    assert shop.history()[0].source == "Correction"


def test_unknown_items_join_the_catalogue(clerk, shop):
    shop.load("sales", SALES)
    show(clerk, "Not in the catalogue")
    clerk.click("Add all to the catalogue")
    clerk.click("Add 2")
    assert "Nothing to show" in clerk.text()
    assert shop.report("stock", "name", "sold") == [("Collar", "4"), ("Bol", "0")]


def test_every_report_opens_empty_and_with_one_row(clerk, shop):
    clerk.click("Charts")
    titles = [title for title in clerk.items("Reports") if title.startswith(" ")]
    for title in titles:
        clerk.pick("Reports", title)
        assert "Nothing to show" in clerk.text()
    shop.load("products", "sku,name,price,stock\nA,<b>Collar,10,1\n")
    shop.load("sales", "id,date,sku,quantity,price\n1,2025-06-01,A,0,0\n")
    shop.load("parts", "sku,name,price,Stall torque\n1,Motor,2,5 oz-in\n")
    empty = []
    for title in titles:
        clerk.pick("Reports", title)
        clerk.window.grab()
        empty += [title.strip()] * ("Nothing to show" in clerk.text())
    assert empty == [
        "Over time",
        "Suppliers' offers",
        "Cost changes",
        "Outliers",
        "To reorder",
        "Not in the catalogue",
        "Lead times",
    ]


def test_exports(clerk, shop, monkeypatch):
    monkeypatch.setattr(
        dialogs, "choose_export", lambda _parent, _stem, only="xlsx": shop.folder / f"out.{only}"
    )
    shop.load("sales", SALES.replace("Bol", "=Bol"))
    show(clerk, "Top products")
    for action in clerk.window.findChildren(QAction):
        if ", as " in action.text():
            action.trigger()
            clerk.settle()
    picture = QImage(str(shop.folder / "out.png"))
    assert picture.pixelColor(picture.width() // 3, picture.height() // 3).name() == "#1a9c90"
    head, first = list(openpyxl.load_workbook(shop.folder / "out.xlsx").active)[:2]
    assert (head[0].value, head[0].font.b, first[0].value, first[0].data_type) == (
        "Item",
        True,
        "=Bol",
        "s",
    )
    assert (first[4].value, first[4].number_format) == (5, "#,##0.00")
    assert (shop.folder / "out.pdf").read_bytes().count(b"/Subtype /Image") >= 8
