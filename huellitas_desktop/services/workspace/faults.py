"""Reports of faults in the program itself."""

import datetime
import platform
import traceback

from huellitas_desktop.base.home import PRIVATE_FILE, home_folder
from huellitas_desktop.base.i18n import _


def report_of(error: BaseException) -> str:
    """With no variables' values, and so no passwords."""
    from importlib import metadata

    version = metadata.version("huellitas-desktop")
    heading = (
        f"Huellitas Desktop {version}, Python {platform.python_version()}, {platform.platform()}"
    )
    return "".join([heading, "\n\n", *traceback.format_exception(error)])


def told_of(error: BaseException) -> str:
    """Saves a report, and says where it is."""
    sentence = _("Something went wrong in the program ({error}). Please send us {report}.")
    return sentence.format(error=type(error).__name__, report=_save_report(error))


def _save_report(error: BaseException) -> str:
    """Returns the report's path or, if it cannot be written, the error's own text."""
    path = home_folder() / f"fault_{datetime.datetime.now():%Y-%m-%d_%H-%M-%S}.txt"
    try:
        path.touch(PRIVATE_FILE)
        path.write_text(report_of(error), encoding="utf-8", errors="replace")
    except OSError:
        return repr(error)
    return str(path)
