import sys

import pytest

from huellitas_desktop.ui.shell import libraries
from huellitas_desktop.ui.shell.start import open_window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems bundle these")


def test_a_missing_library_names_its_package(monkeypatch, capsys):
    monkeypatch.setitem(libraries.ALWAYS, "libabsent.so.9", ("libabsent9", "absent-libs"))
    assert open_window() == 1
    assert "sudo apt install libabsent9\n" in capsys.readouterr().err


def test_no_screen(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert "no screen" in libraries.why_no_window()
