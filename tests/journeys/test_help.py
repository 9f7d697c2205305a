import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtTest import QTest

from huellitas_desktop.base.i18n import _
from huellitas_desktop.ui.help.reader import slug
from huellitas_desktop.ui.help.topics import TOPICS
from huellitas_desktop.ui.shared.jobs import Job
from huellitas_desktop.ui.shared.shop import Place


def in_sight(reader):
    return [
        slug(reader.cursorForPosition(QPoint(40, y)).block().text())
        for y in range(0, reader.viewport().height(), 8)
    ]


@pytest.mark.parametrize("language", ["en", "es"])
def test_f1_opens_the_manual_at_each_page_and_job(open_window, shop, speak, language):
    speak(HUELLITAS_LANG=language)
    clerk = open_window(shop.workspace)
    for entry in (*Job, *(place for place in Place if place is not Place.COUNTER)):
        clerk.click(_(entry.value[0]))
        clerk.press("F1")
        reader = clerk.window.menus.manual.reader
        name, _mark, heading = _(TOPICS[entry]).partition("#")
        assert reader.page.as_posix().endswith(f"docs/{name}")
        assert name.startswith("es/") == (language == "es")
        assert not heading or heading in in_sight(reader)


def test_links_lead_on_back_returns_and_a_search_narrows_the_pages(clerk):
    clerk.press("F1")
    manual = clerk.window.menus.manual
    manual.reader.anchorClicked.emit(QUrl("safety.md#passwords"))
    assert "passwords" in in_sight(manual.reader)
    assert clerk.control("Pages").currentItem().text() == "Undo, tracing and backups"
    manual.reader.go_back()
    assert manual.reader.page.name == "everyday.md"
    QTest.keyClicks(clerk.control("Search the manual"), "PGBOUNCER transaction keyring")
    assert "Undo, tracing and backups" in clerk.items("Pages")
    assert "Parts" not in clerk.items("Pages")
