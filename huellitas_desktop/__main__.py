"""Starts the window, or the command line where there are arguments."""

import atexit
import gc
import multiprocessing
import os
import sys

from huellitas_desktop.base.memory import keep_none_in_reserve


def tune() -> None:
    """Before any library is imported."""
    keep_none_in_reserve()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # never used, and slow to start
    gc.set_threshold(50_000)  # importing makes many objects and no garbage


def main() -> None:
    multiprocessing.freeze_support()
    tune()
    from huellitas_desktop.base.temporary import own_temporary_folder

    with own_temporary_folder():
        if sys.argv[1:]:
            from huellitas_desktop.cli import huellitas

            atexit.register(gc.freeze)  # the libraries' objects need no collecting at the end
            huellitas(prog_name="huellitas")
        else:
            from huellitas_desktop.ui.shell.start import open_window

            sys.exit(open_window())


if __name__ == "__main__":
    main()
