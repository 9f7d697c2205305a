"""What a cleaning rule is."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass
from enum import Enum, auto
from typing import Any, ClassVar

import pandas as pd

from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import Message
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.recipe import Recipe


class Stage(Enum):
    TEXT = auto()
    """Every value is still text."""
    VALUES = auto()
    """Numbers, dates and currencies have been read."""
    IDENTITY = auto()
    """The catalogue can be consulted, to settle which product a row is."""
    STORED = auto()
    """Each row lies beside the stored row with its key."""


@dataclass(frozen=True)
class Context:
    """All that a rule may know beyond its batch."""

    recipe: Recipe
    shop_currency: str
    today: datetime.date
    catalogue: Callable[[], pd.DataFrame]


@dataclass(frozen=True)
class Rule(ABC):
    name: ClassVar[str]
    stage: ClassVar[Stage]
    for_own_exports: ClassVar[bool] = True
    """False for rules that interpret a stranger's text, which our own exports must not undergo."""

    @abstractmethod
    def sentence(self, kind: Kind) -> Message:
        """What the rule does, for people."""

    @abstractmethod
    def apply(self, batch: Batch, context: Context) -> Batch:
        """Returns the batch with values changed or rows flagged; the one given is left alone."""

    @property
    def reads(self) -> tuple[int, ...]:
        """The table's columns that it uses, beyond the mapped ones."""
        return ()

    def to_json(self) -> dict[str, Any]:
        return {"rule": self.name, **asdict(self)}
