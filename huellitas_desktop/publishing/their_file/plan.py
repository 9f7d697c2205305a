"""Which of a file's cells are to change, and what becomes of each row."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.answers import Answers
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.lexicon import has_word_of, is_among
from huellitas_desktop.importing.parse.amounts import DecimalMark
from huellitas_desktop.publishing.their_file import delimited, workbook
from huellitas_desktop.publishing.their_file.figures import NewCell, Style
from huellitas_desktop.publishing.their_file.problems import (
    CELL_FIXED,
    NO_PRICE,
    NOT_OURS,
    NOT_THE_SAME,
    ONE_OF_SEVERAL,
)
from huellitas_desktop.shop.catalogue.identities import Identities
from huellitas_desktop.shop.catalogue.sizes import differences
from huellitas_desktop.shop.suppliers.terms import written_in
from huellitas_desktop.tables.document import Document
from huellitas_desktop.tables.problem import ITEM, Problem
from huellitas_desktop.tables.question import Answer, Asked, Choice, Question, Topic
from huellitas_desktop.tables.run import MOST_LISTED, Change, Counts
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column, Mask
from huellitas_desktop.values.names import related
from huellitas_desktop.values.numbers import to_decimal, written


@dataclass(frozen=True)
class Written:
    data: bytes
    counts: Counts
    changes: list[Change]
    problems: list[Problem]
    notes: tuple[str, ...] = ()


def with_our_figures(
    data: bytes,
    document: Document,
    batch: Batch,
    products: pd.DataFrame,
    names: list[str],
    by_store: bool,
) -> Written:
    """`products` has the stock on hand as its `stock`. `names` are the fields to write.

    `by_store` says that this stock is the sum of several stores'.
    """
    found, kind, table = batch.fact(Identities), batch.kind, batch.table
    assert found is not None
    _check(document, batch, names)
    ours = col.aligned(products, products["sku"], found.sku)
    # A row with nothing of its own only goes on from the one above.
    has_own = np.any([col.filled(table.text(at)) for at in batch.columns.values()], axis=0)
    known = col.filled(ours["sku"]) & ~batch.aside & has_own
    other = _is_another(batch, found, ours, known)
    several = _one_of_several(batch, col.emptied(found.sku, ~known | other), names, by_store)
    ours = ours.assign(price=ours["price"].where(ours["price_estimated"] == 0))
    unpriced = known & ~np.any([col.filled(ours[name]) for name in names], axis=0)
    key = col.first_filled(found.alias, table.first_cell)
    batch = (
        Batch(
            kind,
            table,
            batch.columns,
            batch.original,
            batch.values,
            batch.provided,
            facts=batch.facts,
        )
        .flag(NOT_OURS, ~known & ~batch.aside, **{ITEM: key})
        .flag(ONE_OF_SEVERAL, several, **{ITEM: key})
        .flag(NO_PRICE, unpriced, **{ITEM: key})
    )
    batch = batch.flag(
        NOT_THE_SAME, other, ours=ours["name"], currency=ours["currency"], **{ITEM: key}
    )
    wanted = {
        n: known & batch.sound & col.filled(ours[n]) & col.differs(batch[n], ours[n]) for n in names
    }
    cells = {
        (row, n): cell
        for n in names
        for row, cell in _cells(batch, document, n, ours[n], wanted[n])
    }
    new = list(cells.values())
    if document.separator:
        data, missed = delimited.rewritten(data, document.separator, new)
    else:
        data, missed = workbook.rewritten(data, [sheet.name for sheet in document.sheets], new)
    stuck, left = batch.nowhere(), set(missed)
    stuck[[row for (row, _name), cell in cells.items() if cell in left]] = True
    batch = batch.flag(CELL_FIXED, stuck, **{ITEM: key})
    done = sorted(place for place, cell in cells.items() if cell not in left)
    changes = _changes(batch, ours, names, done[:MOST_LISTED])
    updated = np.any(list(wanted.values()), axis=0) & batch.sound
    unchanged = known & batch.sound & ~updated
    counts = Counts(
        updated=int(updated.sum()),
        unchanged=int(unchanged.sum()),
        skipped=int((~updated & ~unchanged & ~batch.held).sum()),
        held=int(batch.held.sum()),
    )
    problems = [
        one
        for each in reversed(batch.reported)
        for one in batch.problems(each, each.rows[:MOST_LISTED])
    ]
    return Written(data, counts, changes, problems[:MOST_LISTED])


def _is_another(batch: Batch, found: Identities, ours: pd.DataFrame, known: Mask) -> Mask:
    """Of the rows whose code is ours, those with another product's name or another currency."""
    both = zip(found.name.tolist(), ours["name"].tolist(), strict=True)
    renamed = [
        bool(is_checked and a and a != b and (not related(a, b) or differences(a, b)))
        for (a, b), is_checked in zip(both, known & ~col.mask(found.linked), strict=True)
    ]
    has_currencies = known & col.filled(ours["currency"]) & col.filled(batch["currency"])
    in_another = has_currencies & col.differs(batch["currency"], ours["currency"])
    return np.asarray(np.array(renamed, bool) | in_another)


def _changes(
    batch: Batch, ours: pd.DataFrame, names: list[str], cells: list[tuple[int, str]]
) -> list[Change]:
    """For cells, each given by its row and its field."""
    old, new = (
        {name: written(side[name], batch.kind[name].type).tolist() for name in names}
        for side in (batch.values, ours)
    )
    return [
        Change(ours["sku"].iloc[row], name, old[name][row], new[name][row], ours["name"].iloc[row])
        for row, name in cells
    ]


def _one_of_several(batch: Batch, skus: Column, names: list[str], by_store: bool) -> Mask:
    """Rows whose figure is one store's or one price list's, where ours is the product's."""
    several = col.mask(batch["price"].groupby(skus).transform("nunique") > 1)
    if "stock" in names:
        several |= col.mask(skus.duplicated(keep=False)) | (col.filled(batch["store"]) & by_store)
    return several & col.filled(skus)


def check_tax(batch: Batch, answers: Answers) -> list[str]:
    """Asks before a shelf price goes among prices without tax. Gives any other such columns."""
    table, column = batch.table, batch.columns.get("price")
    untaxed = [
        at
        for at, header in enumerate(table.headers)
        if (
            is_among(header, vocabulary("headers")["before_tax"])
            or written_in([header]).tax not in ("", "0")
        )
    ]
    if column in untaxed and "price" not in answers.columns:
        sentence = N_(
            "“{column}” has prices without tax. Ours can be written there "
            "only if they are without tax too."
        )
        same = Choice(
            Message(N_("Ours are without tax too")),
            Answer("columns", table.reference(column), "price"),
        )
        text = Message(sentence, column=table.title(column))
        raise Asked(Question("prices-without-tax", Topic.VALUES, text, (same,)))
    return [table.title(at) for at in untaxed if at not in batch.columns.values()]


def _check(document: Document, batch: Batch, names: list[str]) -> None:
    if document.format not in ("CSV", "XLSX"):
        sentence = N_(
            "Prices can be written only into a CSV or XLSX file. Export it in one of those."
        )
        raise Refusal("not-writable", Message(sentence))
    for name in (name for name in names if name not in batch.columns):
        sentence = N_("The file has no column for {field}.")
        raise Refusal("no-such-column", Message(sentence, field=batch.kind[name].label))


def _cells(
    batch: Batch, document: Document, name: str, values: Column, where: Mask
) -> Iterator[tuple[int, NewCell]]:
    table, column, field = batch.table, batch.columns[name], batch.kind[name]
    texts, mark = table.cells[column].tolist(), batch.fact(DecimalMark)
    style = Style.of(texts[:2000], mark.mark if mark else "," if document.separator == ";" else ".")
    header = table.headers[column]
    scale = 100 if name == "price" and has_word_of(header, "cents") else 1
    rows, numbers = np.flatnonzero(where).tolist(), batch.lines[where].tolist()
    for row, number, value in zip(rows, numbers, values[where].tolist(), strict=True):
        at = table.places.column(number, column)
        place = (
            table.places.part_of(number).sheet,
            table.places.line(number),
            column if at is None else at,
        )
        yield row, NewCell(*place, texts[row], to_decimal(value, field.type) * scale, style)
