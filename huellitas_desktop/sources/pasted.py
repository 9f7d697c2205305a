"""Cells copied from a spreadsheet, which puts them on the clipboard as tab-separated text."""

from dataclasses import dataclass

from huellitas_desktop.base import limits
from huellitas_desktop.base.i18n import _
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.sources import Source


@dataclass(frozen=True)
class PastedSource(Source):
    data: bytes

    @property
    def name(self) -> str:
        return _("Pasted cells")

    def fetch(self, progress: Progress) -> bytes:
        limits.FILE_BYTES.check(len(self.data))
        return self.data
