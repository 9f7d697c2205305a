"""The stored data, as reports ask for it."""

import copy
import datetime
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import peewee as pw

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.shop.settings import ShopSettings
from huellitas_desktop.store.data import search
from huellitas_desktop.store.data.row_models import rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.store.records.fine_prices import marked
from huellitas_desktop.tables.query import Filter, Query
from huellitas_desktop.tables.report import BARE_NAME, COUNT
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col

Result = TypeVar("Result")


@dataclass(frozen=True)
class Figures:
    database: pw.Database
    kinds: Mapping[str, Schema]
    settings: ShopSettings
    today: datetime.date
    progress: Progress
    worked_out: dict[Hashable, Any]
    """Shared by all that read the same data."""

    def once(self, work: Callable[..., Result], *given: Hashable) -> Result:
        if (work, given) not in self.worked_out:
            self.worked_out[work, given] = work(self, *given)
        result: Result = self.worked_out[work, given]
        return copy.copy(result) if isinstance(result, pd.DataFrame) else result

    def kind(self, name: str) -> Schema:
        return self.kinds[name]

    def rows(self, kind: str, names: Sequence[str], filters: Sequence[Filter] = ()) -> pd.DataFrame:
        self.progress.check()
        return search.find(self.database, self.kinds[kind], Query(filters=tuple(filters)), names)

    def unordered(
        self, kind: str, names: Sequence[str], filters: Sequence[Filter] = ()
    ) -> pd.DataFrame:
        """Without their keys, which is quicker."""
        self.progress.check()
        where, values = search.condition(
            self.database, self.kinds[kind], Query(filters=tuple(filters))
        )
        model = rows_of(self.kinds[kind])
        return bulk.select(
            self.database, model, list(dict.fromkeys(names)), f"WHERE {where}", values
        )

    def grouped(
        self,
        kind: str,
        by: Sequence[str],
        filters: Sequence[Filter] = (),
        *,
        sums: Sequence[str] = (),
        filled: Sequence[str] = (),
        least: Sequence[str] = (),
    ) -> pd.DataFrame:
        self.progress.check()
        model = rows_of(self.kinds[kind])
        where, values = search.condition(
            self.database, self.kinds[kind], Query(filters=tuple(filters))
        )
        if {BARE_NAME, "date"} <= set(by) and len(least) == 1 and not filled:
            return self._grouped_here(model, (where, values), by, sums, least)
        groups = {
            name: ("CASE WHEN sku IS NULL THEN name END", True)
            if name == BARE_NAME
            else bulk.reading(model, name)
            for name in by
        }
        columns = {
            **groups,
            COUNT: ("COUNT(*)", False),
            **{name: (f'CAST(SUM("{name}") AS BIGINT)', False) for name in sums},
            **{f"filled_{name}": (f'COUNT("{name}")', False) for name in filled},
        }
        bytewise = ' COLLATE "C"' if isinstance(self.database, pw.PostgresqlDatabase) else ""
        for name in least:
            columns[name] = f"MIN({bulk.reading(model, name)[0]}{bytewise})", True
        places = ", ".join(str(at + 1) for at in range(len(by)))
        rest = f"FROM {table_name(model)} WHERE {where}" + (f" GROUP BY {places}" if by else "")
        found = bulk.fetch(self.database, columns, rest, values)
        return col.sorted_by(found, by)

    def _grouped_here(
        self,
        model: type[pw.Model],
        which: search.Clause,
        by: Sequence[str],
        sums: Sequence[str],
        least: Sequence[str],
    ) -> pd.DataFrame:
        """By item and day there are nearly as many groups as rows, and SQL is slow to find them."""
        names = dict.fromkeys(
            name for name in ("sku", "name", *by, *sums, *least) if name != BARE_NAME
        )
        where, values = which
        rows = bulk.select(self.database, model, list(names), f"WHERE {where}", values)
        rows[BARE_NAME] = col.emptied(rows["name"], col.filled(rows["sku"]))
        keys = [col.ranks(rows[name]) for name in by]
        ties = [key for name in least for key in (~col.filled(rows[name]), col.ranks(rows[name]))]
        order = np.lexsort([*keys, *ties][::-1])
        starts = np.flatnonzero(np.any([np.diff(key[order], prepend=0) for key in keys], axis=0))
        found = rows[[*by, *least]].iloc[order[starts]].reset_index(drop=True)
        found[COUNT] = pd.array(np.diff(starts, append=len(rows)), dtype="Int64")
        for name in sums:
            parts = rows[name].to_numpy(np.int64, na_value=0), col.filled(rows[name])
            total, known = (np.add.reduceat(part[order], starts) for part in parts)
            found[name] = pd.arrays.IntegerArray(total, known == 0)
        return found

    def fine_prices(self, kind: str) -> set[str]:
        return marked(self.database, kind)
