import threading

import pytest
from PySide6.QtCore import QObject, Qt

from huellitas_desktop.base.errors import Cancelled
from huellitas_desktop.ui.shared.tasks import TaskRunner
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.ui.widgets.pieces import button, label
from huellitas_desktop.ui.widgets.theme import Tone


@pytest.fixture
def tasks(qapp):
    owner = QObject()
    runner = TaskRunner(owner)
    yield runner
    runner.shut_down()


def test_work_runs_elsewhere_and_reports_back_here(tasks, qtbot):
    threads = []
    tasks.start(
        "a",
        "",
        lambda _: threading.get_ident(),
        lambda there: threads.extend([there, threading.get_ident()]),
        print,
    )
    qtbot.waitUntil(lambda: not tasks.running)
    assert threads[0] != threads[1] == threading.get_ident()


def test_the_latest_task_of_a_name_wins(tasks, qtbot):
    results = []
    tasks.start("a", "", lambda progress: progress.wait(60), results.append, results.append)
    tasks.start("a", "", lambda _: "second", results.append, results.append)
    qtbot.waitUntil(lambda: not tasks.running)
    assert results == ["second"]


def test_cancel_is_not_a_fault_but_a_crash_is(tasks, qtbot):
    stopped, faults = [], []
    tasks.fault.connect(faults.append)
    tasks.start("a", "", lambda progress: progress.wait(60), print, stopped.append)
    tasks.start("b", "", lambda _: 1 / 0, print, stopped.append)
    tasks.cancel_all()
    qtbot.waitUntil(lambda: not tasks.running)
    assert ({type(error) for error in stopped}, [type(e) for e in faults]) == (
        {Cancelled, ZeroDivisionError},
        [ZeroDivisionError],
    )


@pytest.mark.parametrize("count", [0, 1, 250])
def test_the_grid_model(qtbot, qtmodeltester, count):
    grid = Grid("rows")
    qtbot.addWidget(grid)
    rows = [
        Row(str(at), [Cell("a", Tone.BAD, "why"), Cell(str(at), faint=True)]) for at in range(count)
    ]
    grid.show_rows([Heading("One"), Heading("Two", numeric=True)], rows)
    qtmodeltester.check(grid.rows)
    assert [grid.rows.index(at, 1).data() for at in range(count)] == list(map(str, range(count)))


def test_a_users_text_is_never_markup(qtbot):
    grid = Grid("rows")
    qtbot.addWidget(grid)
    grid.show_rows([Heading("One")], [Row("1", [Cell("x", note="<img src=a>")])])
    assert "&lt;img src=a&gt;" in grid.rows.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert label("<b>x</b>").textFormat() == Qt.TextFormat.PlainText
    assert button("M&M", print).shortcut().isEmpty()
