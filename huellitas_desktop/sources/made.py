"""A file that is already in hand: one that was generated, or a stored original."""

from dataclasses import dataclass, field

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.sources import Source


@dataclass(frozen=True)
class MadeSource(Source):
    title: str
    data: bytes = field(repr=False)
    recurs: bool = False

    @property
    def name(self) -> str:
        return self.title

    def fetch(self, progress: Progress) -> bytes:
        return self.data
