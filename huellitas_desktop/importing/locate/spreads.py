"""Turns a column for each size, or for each month, into a row for each."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.evidence.content import contents
from huellitas_desktop.importing.lexicon import LONGEST_HEADER, is_among
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.table import Gathered, Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.dates import date_words
from huellitas_desktop.values.numbers import EMPTY
from huellitas_desktop.values.text import words

_FIELDS = {"variant": N_("Size"), "date": N_("Month")}


def gathered(table: Table, kind: Schema | None) -> Table:
    """Their headers go in the first of those columns, and their figures in the second."""
    for name, read in (("variant", _size), ("date", _month)):
        labels = {at: found for at, header in enumerate(table.headers) if (found := read(header))}
        if len(labels) > 1 and not table.sheet.keyed and (kind is None or name in kind.names):
            labels = {
                at: found
                for at, found in labels.items()
                if contents(table)[at].figures >= 0.6 or not contents(table)[at].filled
            }
            if (
                len({label for _over, label in labels.values()}) == len(labels) > 1
                and len({over for over, _label in labels.values()}) == 1
            ):
                if any(contents(table)[at].filled for at in labels) and len(labels) < len(
                    table.visible_columns
                ):
                    return _as_rows(table, name, labels)
    return table


def _size(header: str) -> tuple[str, str] | None:
    """What the figures are, if the header says, and the size."""
    found = re.fullmatch(
        rf"(?i)(?:(\D*?)\s+)??({vocabulary('values')['size_header']})", header.strip()
    )
    if found is None or len(header) > LONGEST_HEADER:
        return None
    over = found[1] or ""
    return (
        (over, found[2]) if not over or is_among(over, vocabulary("headers")["by_size"]) else None
    )


def _month(header: str) -> tuple[str, str] | None:
    """What the figures are, if the header says, and the month as it is written."""
    if found := re.fullmatch(r"(\d{4})-(\d\d)(-01( 00:00:00)?)?|(\d\d?)/(\d{4})", header):
        return "", f"{found[1] or found[6]}-{int(found[2] or found[5]):02}"
    parts, months = words(header), date_words()[0]
    at = next((at for at, part in enumerate(parts) if part in months), None)
    if at is None or not re.fullmatch(r"(de ?)?(\d\d|20\d\d)?", " ".join(parts[at + 1 :])):
        return None
    over = " ".join(parts[:at])
    if over and not is_among(over, vocabulary("headers")["by_month"]):
        return None
    year = parts[-1] if parts[-1].isdigit() else ""
    return over, f"20{year[-2:]}-{months[parts[at]]:02}" if year else parts[at]


def _as_rows(table: Table, name: str, labels: dict[int, tuple[str, str]]) -> Table:
    columns = list(labels)
    label_at, figure_at = columns[:2]
    over = labels[label_at][0]
    none = f"{EMPTY}|^\\D?0([.,]0+)?$" if name == "date" else EMPTY
    figures = np.column_stack([~col.matches(table.text(at), none) for at in columns])
    bare = np.asarray(~figures.any(axis=1))
    figures[bare, 0] = True  # a title, or an item with no figure, stays one row
    rows, which = np.nonzero(figures)
    numbers = table.cells.index.to_numpy()[rows] * len(columns) + which
    index = pd.Index(numbers)

    def taken(frame: pd.DataFrame, blank: str | int) -> pd.DataFrame:
        values = frame[columns].to_numpy()[rows, which]
        frame = frame.iloc[rows].set_axis(index)
        frame[columns] = blank
        frame[figure_at] = values
        return frame

    cells = taken(table.cells, "")
    cells[label_at] = np.where(
        bare[rows], "", np.array([label for _over, label in labels.values()])[which]
    )
    sheet, step = table.sheet, len(columns)
    headers = {**dict.fromkeys(columns, ""), label_at: name, figure_at: over}
    return replace(
        table,
        sheet=replace(
            sheet,
            cells=(cells := cells.astype("str")),
            types=None if sheet.types is None else taken(sheet.types.loc[table.cells.index], 0),
            widths=None,
            merges=tuple(
                m._replace(top=m.top * step, bottom=m.bottom * step) for m in sheet.merges
            ),
            hidden_lines=tuple(
                line * step + at for line in sheet.hidden_lines for at in range(step)
            ),
        ),
        headers=tuple(headers.get(at, header) for at, header in enumerate(table.headers)),
        cells=cells,
        other_table=table.other_table[rows],
        places=replace(table.places, spread=tuple(columns)),
        captions={
            label_at: _(_FIELDS[name]),
            figure_at: f"{table.headers[columns[0]]} … {table.headers[columns[-1]]}",
        },
        spread=Gathered(name, label_at, figure_at),
    )
