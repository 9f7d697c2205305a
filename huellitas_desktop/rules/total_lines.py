"""Lines that add up other lines."""

import re
from dataclasses import dataclass

import numpy as np

from huellitas_desktop.core import columns as col
from huellitas_desktop.core import problems
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.columns import Mask
from huellitas_desktop.core.currency import currency_of
from huellitas_desktop.core.i18n import N_, Message
from huellitas_desktop.core.kind import FieldType, Kind
from huellitas_desktop.core.resources import vocabulary
from huellitas_desktop.core.rule import Context, Rule, Stage
from huellitas_desktop.core.text import words

_IDS = ("sku", "barcode", "sale_id", "order_id", "delivery_note")
_MENTION = r"(?i)\b(sub ?)?(total|sum)"


def _mentions_total(batch: Batch) -> Mask:
    first = col.matches(batch.table.first_cell, _MENTION)
    return first | col.matches(batch["name"], _MENTION) | col.matches(batch["sku"], _MENTION)


def _labels(batch: Batch, row: int) -> set[str]:
    """The texts that would say what the row is. Figures are none, unless they are ids."""
    ids = {batch.columns.get(name) for name in _IDS}
    # A till's totals may come by payment method; a product with a category is a product.
    names = ("name", "date") if batch.kind.has_lines else batch.columns
    telling = ids | {batch.columns.get(name) for name in names}
    cells = (" ".join(words(cell)) for cell in batch.table.cells.iloc[row])
    return {
        cell
        for at, cell in enumerate(cells)
        if cell
        and (at in telling or re.match(_MENTION, cell))
        and (at in ids or currency_of(re.sub(r"[\d ]", "", cell)) is None)
    }


@dataclass(frozen=True)
class TotalLines(Rule):
    name = "total-lines"
    stage = Stage.TEXT
    for_own_exports = False

    def sentence(self, kind: Kind) -> Message:
        return Message(N_("Leave out lines labelled as totals"))

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.recipe.keep_all_lines:
            return batch
        label = re.compile(vocabulary("values")["totals"])
        totals = batch.nowhere()
        for row in np.flatnonzero(_mentions_total(batch)).tolist():
            labels = _labels(batch, row)
            # "TOTAL: 1,253.50" may be all in one cell.
            totals[row] = bool(labels) and all(
                label.fullmatch(text.rstrip("0123456789 ")) for text in labels
            )
        return batch.flag(problems.TOTALS_LINE, totals)


@dataclass(frozen=True)
class SumLines(Rule):
    """Finds "Total Perros", and sums with no label, by their arithmetic."""

    name = "sum-lines"
    stage = Stage.VALUES
    for_own_exports = False

    def sentence(self, kind: Kind) -> Message:
        return Message(N_("Leave out lines that are the sum of those above"))

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.recipe.keep_all_lines:
            return batch
        numbers = [f.name for f in batch.kind.of_type(FieldType.MONEY, FieldType.QUANTITY)]
        numbers = [name for name in numbers if name in batch.columns]
        bare = ~batch.nowhere()
        for name in batch.columns:
            if name not in numbers and batch.kind[name].type is not FieldType.CURRENCY:
                bare &= ~col.filled(batch.original[name])
        candidates = bare & (bare.sum() <= (~bare).sum())
        for row in np.flatnonzero(_mentions_total(batch)).tolist():
            labels = _labels(batch, row)
            candidates[row] = len(labels) == 1 and bool(re.match(_MENTION, labels.pop()))
        if not candidates.any():
            return batch.flag(problems.TOTALS_LINE, candidates)

        counted = ~candidates & ~batch.aside
        starts = np.maximum.accumulate(np.where(counted, 0, np.arange(len(batch))))
        section = np.concatenate([[0], starts[:-1]])  # where the run of rows above each row began
        rows_above = np.cumsum(counted) - counted
        sums = batch.nowhere()
        money = [name for name in numbers if batch.kind[name].type is FieldType.MONEY]
        for name in money or numbers:
            values = batch[name].fillna(0).to_numpy(dtype=np.int64)
            above = np.cumsum(values * counted) - values * counted
            for start in (section, np.zeros_like(section)):
                several = rows_above - rows_above[start] > 1
                sums |= (values != 0) & several & (values == above - above[start])
        return batch.flag(problems.TOTALS_LINE, candidates & sums)
