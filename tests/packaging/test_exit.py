import subprocess
import sys

A_CHART_DELETED_BUT_NOT_COLLECTED = """
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from huellitas_desktop.ui.widgets.plot import Plot
application = QApplication([])
plot = Plot()
view = plot.getViewBox()
plot.deleteLater()
application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
"""


def test_a_deleted_chart_leaves_no_warning_at_exit():
    done = subprocess.run(
        [sys.executable, "-c", A_CHART_DELETED_BUT_NOT_COLLECTED], capture_output=True, text=True
    )
    assert (done.returncode, "Warning" in done.stderr) == (0, False), done.stderr
