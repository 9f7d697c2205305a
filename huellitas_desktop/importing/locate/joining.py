"""Makes one table of the blocks that mean the same, each column under its like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from huellitas_desktop.importing.evidence.content import Content, contents
from huellitas_desktop.importing.lexicon import without_currency
from huellitas_desktop.importing.locate.blocks import Block, Fate
from huellitas_desktop.importing.profiles import Profiles
from huellitas_desktop.tables.document import Sheet
from huellitas_desktop.tables.places import Places, TablePart
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.text import spelling


@dataclass(frozen=True, eq=False)
class Member:
    """A block, as it takes part in a table."""

    block: Block
    sheet: int
    """Its sheet's place in the file."""
    sheet_title: str = ""


def pairs(base: Table, other: Table, profiles: Profiles) -> dict[int, int] | None:
    """For the other's columns, the base's that mean the same. None if they are different tables."""
    ours, theirs = list(base.visible_columns), list(other.visible_columns)
    theirs.sort(key=lambda at: not contents(other)[at].filled)
    found: dict[int, int] = {}

    def pair(alike: Callable[[int, int], bool]) -> None:
        for at in list(theirs):
            if (match := next((one for one in ours if alike(one, at)), None)) is not None:
                found[at] = match
                ours.remove(match)
                theirs.remove(at)

    def is_known(table: Table, at: int) -> bool:
        return profiles.knows(table.headers[at])

    pair(
        lambda one, at: (
            bool(other.headers[at]) and spelling(base.headers[one]) == spelling(other.headers[at])
        )
    )

    def hold_alike(one: int, at: int) -> bool:
        """`Artículo` may head the codes of one block, and the names of another."""
        mine, its = contents(base)[one], contents(other)[at]
        return not (mine.has_codes and its.has_words) and not (mine.has_words and its.has_codes)

    def name_items(one: int, at: int) -> list[bool]:
        return list(map(profiles.names_an_item, (base.headers[one], other.headers[at])))

    pair(
        lambda one, at: (
            bool(other.headers[at])
            and profiles.mean_the_same(base.headers[one], other.headers[at])
            and hold_alike(one, at)
        )
    )
    if base.sheet.printed:  # a page may be priced in another currency
        pair(
            lambda one, at: (
                profiles.names_an_amount(other.headers[at])
                and profiles.mean_the_same(
                    without_currency(base.headers[one])[0], without_currency(other.headers[at])[0]
                )
            )
        )
    if not any(profiles.names_an_item(other.headers[at]) for at in found):
        pair(lambda one, at: all(name_items(one, at)) and hold_alike(one, at))
    pair(
        lambda one, at: (
            any(name_items(one, at))
            and contents(base)[one].has_codes
            and contents(other)[at].has_codes
        )
    )
    if theirs and ours:
        # The rest go by what they hold: the names nearest to the amounts, and those in their order.
        mine, its = contents(base), contents(other)
        for holds, order in ((_amounts, 1), (_words, -1), (_codes, 1)):
            ours.sort(reverse=order < 0)
            theirs.sort(reverse=order < 0)
            pair(
                lambda one, at, holds=holds: (
                    holds(mine[one])  # type: ignore[misc]
                    and holds(its[at])
                    and mine[one].filled > 0.3 < its[at].filled
                    and not (is_known(base, one) and is_known(other, at))
                )
            )
        pair(
            lambda one, at: (
                _words(mine[one])
                and _words(its[at])
                and not (base.headers[one] or other.headers[at])
            )
        )
    known_left = [
        sum(is_known(table, at) for at in left) for table, left in ((base, ours), (other, theirs))
    ]
    if len(found) < min(2, len(base.visible_columns)) or min(known_left) > len(found) / 2:
        return None
    amounts_left = (
        any(profiles.names_an_amount(table.headers[at]) for at in left)
        for table, left in ((base, ours), (other, theirs))
    )
    has_amount = any(
        profiles.names_an_amount(base.headers[at]) or contents(base)[at].has_amounts
        for at in found.values()
    )
    return None if any(amounts_left) and not has_amount else found


def _amounts(content: Content) -> bool:
    return content.has_amounts


def _words(content: Content) -> bool:
    return content.has_words or (content.figures < 0.5 and content.share(" ") > 0.5)


def _codes(content: Content) -> bool:
    return content.has_codes


def joined(members: Sequence[Member], profiles: Profiles) -> Table:
    """The first is the base, and keeps its lines and its columns' numbers."""
    base = members[0].block.table
    is_titled = len(members) > 1 or members[0].block.has_repeats
    if len(members) == 1:
        title = members[0].block.title if is_titled else ""
        return replace(
            base,
            places=Places(
                (TablePart(members[0].sheet, title=title, sheet_title=members[0].sheet_title),)
            ),
        )
    headers, maps = _united(members, profiles)
    parts, last = [], 0
    for member, columns in zip(members, maps, strict=True):
        block, lines = member.block, member.block.table.cells.index
        shift = max(0, last + 2 - int(lines[0])) if lines[0] <= last else 0
        on_its_sheet = sum(
            one.sheet == member.sheet and one.block.fate is Fate.READ for one in members
        )
        several_sheets = any(one.sheet != member.sheet for one in members)
        label = str(block.area if several_sheets else block.area._replace(sheet=""))
        parts.append(
            TablePart(
                member.sheet,
                int(lines[0]) + shift,
                shift,
                tuple(columns.get(at) for at in range(len(headers))),
                block.area.sheet
                if several_sheets and on_its_sheet == 1 and block.fate is Fate.READ
                else label,
                block.title if on_its_sheet > 1 or block.has_repeats else "",
                member.sheet_title,
                tuple(
                    block.table.headers[columns[at]] if at in columns else ""
                    for at in range(len(headers))
                ),
            )
        )
        last = int(lines[-1]) + shift
    tables = [member.block.table for member in members]
    other = [
        np.full(len(one.block.table), one.block.area.top)
        if one.block.fate is Fate.HELD
        else one.block.table.other_table
        for one in members
    ]
    sheet = _end_to_end(tables, parts, headers)
    return replace(
        base,
        sheet=sheet,
        headers=headers,
        cells=sheet.cells,
        other_table=np.concatenate(other),
        places=Places(tuple(parts)),
        above_parts=tuple(table.above for table in tables),
    )


def _united(
    members: Sequence[Member], profiles: Profiles
) -> tuple[tuple[str, ...], list[dict[int, int]]]:
    """The table's headers and, for each block, which of its columns stands under each."""
    base = members[0].block.table
    headers, maps = list(base.headers), [dict(enumerate(range(len(base.headers))))]
    added: dict[tuple[str, int], int] = {}
    for member in members[1:]:
        table = member.block.table
        if member.block.fate is Fate.HELD:  # only to be shown
            start = base.visible_columns[0]
            found = dict(zip(table.visible_columns, range(start, len(headers)), strict=False))
        else:
            found = pairs(base, table, profiles) or {}
            for at in table.visible_columns:
                if at not in found:
                    header = table.headers[at]
                    key = (
                        spelling(header),
                        0 if header else at - min(found, key=found.__getitem__, default=0),
                    )
                    found[at] = added.setdefault(key, len(headers))
                    if found[at] == len(headers):
                        headers.append(header)
                elif not headers[found[at]]:
                    headers[found[at]] = table.headers[at]
        maps.append({ours: theirs for theirs, ours in found.items()})
    return tuple(headers), maps


def _end_to_end(
    tables: Sequence[Table], parts: Sequence[TablePart], headers: Sequence[str]
) -> Sheet:
    cells, types, widths, merges, hidden = [], [], [], [], []
    named = max((at + 1 for at, header in enumerate(headers) if header), default=len(headers))
    for table, part in zip(tables, parts, strict=True):
        lines, sheet = table.cells.index, table.sheet
        index, blank = lines + part.shift, col.repeated("", lines)
        columns = {
            at: blank if one is None else table.cells[one] for at, one in enumerate(part.columns)
        }
        cells.append(pd.DataFrame(columns).set_axis(index))
        if sheet.types is not None:
            own = sheet.types.loc[lines]
            kinds = {at: own[one] if one is not None else 0 for at, one in enumerate(part.columns)}
            types.append(pd.DataFrame(kinds, lines).astype(np.int8).set_axis(index))
        if sheet.widths is not None:
            header_width = sheet.widths.get(table.header_line, named)
            widths.append(
                (sheet.widths.loc[lines] + named - header_width).clip(lower=1).set_axis(index)
            )
        merges += [
            m._replace(top=m.top + part.shift, bottom=m.bottom + part.shift)
            for m in sheet.merges
            if m.top in lines
        ]
        hidden += [line + part.shift for line in sheet.hidden_lines if line in lines]
    return replace(
        tables[0].sheet,
        cells=pd.concat(cells),
        types=pd.concat(types) if len(types) == len(cells) else None,
        widths=pd.concat(widths) if len(widths) == len(cells) else None,
        merges=tuple(merges),
        hidden_lines=tuple(hidden),
    )
