"""Shows what a load or an edit does to stock."""

import numpy as np

from huellitas_desktop.base.i18n import _
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.shop.stock.effects import EFFECT_FIELDS, StockEffect
from huellitas_desktop.ui.shared.cells import cells_of, heading_of, show_table
from huellitas_desktop.ui.widgets.grid import Grid
from huellitas_desktop.ui.widgets.grid_model import Cell, Heading, Row
from huellitas_desktop.values import columns as col

_ABOUT_A_LINE = ("sku", "name", "quantity", "date", "shipment_date")


def show_moves(grid: Grid, effect: StockEffect | None) -> int:
    """Returns how many there are."""
    if effect is None:
        return 0
    moves = effect.moves
    by_store = len(moves) and col.filled(moves["store"]).any()
    show_table(grid, [one for one in EFFECT_FIELDS if one.name != "store" or by_store], moves)
    return len(moves)


def show_idle(grid: Grid, plan: Plan, effect: StockEffect | None) -> int:
    """Each line with its reason. Returns how many there are."""
    if effect is None or not effect.idle:
        return 0
    positions = np.concatenate(list(effect.idle.values()))
    ends, reasons = np.cumsum([len(some) for some in effect.idle.values()]), list(effect.idle)
    fields = [plan.kind[name] for name in _ABOUT_A_LINE if name in plan.kind.names]

    def fetch(part: slice) -> list[Row]:
        lines = plan.rows.iloc[positions[part]]
        why = np.searchsorted(ends, part.start + np.arange(len(lines)), side="right")
        return [
            Row(str(line), [Cell(_(reasons[at].value)), *cells])
            for line, at, cells in zip(lines.index, why, cells_of(lines, fields), strict=True)
        ]

    grid.show_pages([Heading(_("Reason")), *map(heading_of, fields)], len(positions), fetch)
    return len(positions)
