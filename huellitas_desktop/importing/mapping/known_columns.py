"""Finds the columns of another program's export, by the headers that a vocabulary lists for it."""

from collections.abc import Mapping, Sequence

from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import spelling

ANY_STORE = "{store}"


def columns_called(table: Table, headers: Sequence[str]) -> list[int]:
    """In the order of the list. A header that ends in `{store}` stands for each store's."""
    plain, found = list(map(spelling, table.headers)), []
    for header in headers:
        wanted = spelling(header.removesuffix(ANY_STORE))
        if header.endswith(ANY_STORE):
            found += [
                at for at, own in enumerate(plain) if own.startswith(wanted) and own != wanted
            ]
        elif wanted in plain:
            found.append(plain.index(wanted))
    return found


def first_filled_columns(
    table: Table, groups: Mapping[str, Sequence[str]]
) -> tuple[dict[str, int], dict[str, list[int]]]:
    """Of each group's columns the first that holds anything; and several stores' that differ."""
    columns, ties = {}, {}
    for name, headers in groups.items():
        for header in headers:
            found = columns_called(table, [header])
            filled = [at for at in found if col.filled(table.text(at)).any()]
            if found and (filled or name not in columns):
                columns[name] = (filled or found)[0]
            if any(not table.text(at).equals(table.text(filled[0])) for at in filled):
                ties[name] = filled
            if filled:
                break
    return columns, ties
