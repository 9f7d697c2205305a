"""A chart's axis, in the user's locale."""

import datetime
import math
from collections.abc import Sequence
from typing import Any

import pyqtgraph as pg

from huellitas_desktop.tables.chart import Scale
from huellitas_desktop.values import display
from huellitas_desktop.values.field_type import FieldType

_DATE_PIXELS = 110


class LocalAxis(pg.AxisItem):  # type: ignore[misc]
    """On a log scale, its ticks are at 1, 2 and 5 times each power of ten."""

    spacing = Scale.EVEN
    whole = False
    """It counts things, so has no ticks between whole numbers."""

    def set_spacing(self, spacing: Scale, *, whole: bool = False) -> None:
        self.spacing, self.whole, self.picture = spacing, whole, None
        self.update()

    def tickValues(self, low: float, high: float, size: float) -> Any:
        if self.spacing is Scale.DAYS:
            step = max(1, math.ceil((high - low) * _DATE_PIXELS / max(size, 1)))
            return [
                (step, list(range(max(1, math.ceil(low + step / 2 - 0.5)), int(high) + 1, step)))
            ]
        if self.spacing is Scale.LOG:
            steps = (1, 2, 5) if high - low < 4.5 else (1,)
            powers = range(math.floor(low), math.ceil(high))
            ticks = [power + math.log10(step) for power in powers for step in steps]
            if len(ticks := [tick for tick in ticks if low <= tick <= high]) > 1:
                return [(1, ticks)]
            even = super().tickValues(10**low, 10**high, size)[:2]
            return [(1, [math.log10(tick) for tick in ticks if tick > 0]) for _step, ticks in even]
        levels = super().tickValues(low, high, size)[:2]
        return [level for level in levels if not self.whole or level[0] >= 1]

    def tickStrings(self, values: Sequence[float], _scale: float, _spacing: float) -> list[str]:
        if self.spacing is Scale.DAYS:
            days = (datetime.date.fromordinal(int(value)).isoformat() for value in values)
            return [display.shown(day, FieldType.DATE) for day in days]
        return [
            display.number(round(10**v if self.spacing is Scale.LOG else v, 4) + 0) for v in values
        ]
