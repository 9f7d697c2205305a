"""The values that differ between two states of the same rows."""

import pandas as pd

from huellitas_desktop.tables.keys import called, describe
from huellitas_desktop.tables.run import Change
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.numbers import written


def changes_between(kind: Schema, now: pd.DataFrame, then: pd.DataFrame) -> list[Change]:
    titles, names = describe(kind, now).tolist(), called(kind, now).tolist()
    found = []
    for one in kind.fields:
        old, new = (written(side[one.name], one.type).tolist() for side in (now, then))
        for at in col.differs(now[one.name], then[one.name]).nonzero()[0].tolist():
            found.append((at, Change(titles[at], one.name, old[at], new[at], names[at])))
    return [change for _at, change in sorted(found, key=lambda pair: pair[0])]
