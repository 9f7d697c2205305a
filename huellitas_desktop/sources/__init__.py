"""Where bytes come from, apart from how they are parsed."""

from abc import ABC, abstractmethod


class Source(ABC):
    @property
    @abstractmethod
    def name(self) -> str:
        """What History calls it."""

    @abstractmethod
    def fetch(self) -> bytes:
        """The whole content, or a `Refusal`."""
