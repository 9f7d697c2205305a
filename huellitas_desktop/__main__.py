"""Starts the window, or the command line where there are arguments."""

import multiprocessing
import sys


def main() -> None:
    multiprocessing.freeze_support()
    if sys.argv[1:]:
        from huellitas_desktop.cli import huellitas

        huellitas(prog_name="huellitas")
    else:
        from huellitas_desktop.ui.start import open_window

        sys.exit(open_window())


if __name__ == "__main__":
    main()
