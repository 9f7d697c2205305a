"""Where bytes come from, apart from how they are parsed."""

from abc import ABC, abstractmethod


class Source(ABC):
    @property
    @abstractmethod
    def name(self) -> str:
        """What History calls it."""

    @property
    def folder(self) -> str:
        """The name of the folder that it is in, which may say whose it is."""
        return ""

    @abstractmethod
    def fetch(self) -> bytes:
        """The whole content, or a `Refusal`."""
