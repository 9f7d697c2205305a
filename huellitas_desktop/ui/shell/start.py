"""Opens the window."""

import sys

from huellitas_desktop.ui.shell.libraries import why_no_window


def open_window() -> int:
    if reason := why_no_window():
        print(reason, file=sys.stderr)
        return 1
    from huellitas_desktop.ui.shell.application import run

    return run()
