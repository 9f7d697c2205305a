"""What is said where the `ocr` extra is not installed."""

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message


def needs_ocr() -> Refusal:
    sentence = N_(
        "Reading pictures and scans needs a part that is not installed. In the program's folder, "
        'run: pip install ".[ocr]"'
    )
    return Refusal("no-ocr", Message(sentence))
