"""What a chart shows, apart from how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from huellitas_desktop.tables.query import Rows


class Style(Enum):
    """Each with what a mark's figures are."""

    BARS = auto()
    """One length for each series, stacked."""
    BOXES = auto()
    """Lowest, three quartiles, highest."""
    COLUMNS = auto()
    """Left, right, height."""
    POINTS = auto()
    """Across, up."""
    STEPS = auto()
    """Across, up; each holds until the next."""


class Scale(Enum):
    EVEN = auto()
    LOG = auto()
    DAYS = auto()
    """Figures are dates' ordinals."""


@dataclass(frozen=True)
class Axis:
    title: str = ""
    scale: Scale = Scale.EVEN


@dataclass(frozen=True)
class Mark:
    label: str
    figures: tuple[float, ...]
    tip: str
    behind: Rows
    text: str = ""
    """Its value, as it is written beside it."""
    earlier: float | None = None
    """What it was in the period that it is compared with."""
    unfinished: str = ""
    """How much of its period it covers, where that is not all."""


@dataclass(frozen=True)
class Chart:
    style: Style
    title: str
    marks: Sequence[Mark]
    across: Axis
    up: Axis = Axis()
    series: tuple[str, ...] = ()
    curve: Sequence[tuple[float, float]] = ()
    guides: Sequence[tuple[str, float]] = ()
    """Upright lines, each with its name."""
    about: str = ""
    """Its days and filters, under the title."""
