"""Gives every amount its currency: from a column, a symbol, a header or, last, the shop."""

import re
from dataclasses import replace

import numpy as np

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import (
    SECTION_CURRENCY,
    SECTION_LINE,
    TWO_CURRENCIES,
    UNKNOWN_CURRENCY,
)
from huellitas_desktop.tables.question import Answer, Asked, Choice, Conclusion, Question, Topic
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.currency import COMMON_FOREIGN, UNCLEAR, currency_of
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import EMPTY
from huellitas_desktop.values.text import shorten


def assign_currencies(
    batch: Batch,
    symbols: dict[str, Column],
    headers: dict[str, str],
    shop_currency: str,
    notes: list[Conclusion],
) -> Batch:
    index = batch.values.index
    columns = {f.name: _codes(batch[f.name]) for f in batch.kind.of_type(FieldType.CURRENCY)}
    any_assumed = False
    for name, stated in columns.items():
        amounts = [a for a in symbols if batch.kind[a].currency == name]
        priced = batch.nowhere()
        for amount in amounts:
            priced |= col.filled(batch[amount])
        if batch.has_text(name):
            batch = batch.flag(UNKNOWN_CURRENCY, priced & col.mask(stated == UNCLEAR), name)
        for amount in amounts:
            present = col.filled(batch[amount]) & ~batch.faulty(name)
            for found in (col.repeated(headers[amount], index), symbols[amount]):
                clear = present & col.filled(found) & col.mask(found != UNCLEAR)
                clash = clear & col.filled(stated) & col.mask(found != stated)
                batch = batch.flag(TWO_CURRENCIES, clash, amount, found=found, expected=stated)
                stated = col.first_filled(stated, col.emptied(found, ~clear))
        if not batch.provides(name):  # a file's one currency column speaks for its costs too
            stated = col.first_filled(stated, columns["currency"])
        for amount in amounts:
            vague = col.mask(symbols[amount] == UNCLEAR) | (headers[amount] == UNCLEAR)
            vague = (vague & ~col.filled(stated)) | (
                col.mask(stated == UNCLEAR) & ~batch.faulty(name)
            )
            batch = batch.flag(UNKNOWN_CURRENCY, vague & col.filled(batch[amount]), amount)
        assumed = priced & ~col.filled(stated)
        any_assumed |= bool(assumed.any())
        currency = col.emptied(stated.mask(assumed, shop_currency), ~priced)
        batch = replace(batch.with_values(name, currency), assumed={**batch.assumed, name: assumed})
    if any_assumed:
        batch = _heed_titles(batch, shop_currency)
        sentence = N_("Amounts that name no currency are in {currency}, the shop's own.")
        notes.append(Conclusion(Topic.VALUES, Message(sentence, currency=shop_currency)))
    return batch


def _codes(text: Column) -> Column:
    def code(spelling: str) -> str:
        found = currency_of(spelling)
        return UNCLEAR if found is None else found

    return col.map_distinct(col.emptied(text, col.matches(text, EMPTY)), code)


def _named_in(title: str, shop_currency: str) -> str:
    found = (currency_of(part) for part in re.split(r"[\s()\[\],;:*]+", title[:300]))
    return next((c for c in found if c in COMMON_FOREIGN and c != shop_currency), "") or ""


def _heed_titles(batch: Batch, shop_currency: str) -> Batch:
    """A title that says “in dollars”, above the table or above a part of it."""
    if batch.provides("currency"):
        return batch
    table, holders = batch.table, [field.name for field in batch.kind.of_type(FieldType.CURRENCY)]
    for cells in table.sheet.cells.loc[: table.header_line - 1].to_numpy().tolist():
        title = shorten(" ".join(cells), 300)
        if code := _named_in(title, shop_currency):
            sentence = N_("The title “{title}” mentions {code}. Which currency are the amounts in?")
            choices = tuple(
                Choice(Message("{code}", code=one), Answer("constants", one, "currency"))
                for one in (code, shop_currency)
            )
            text = Message(sentence, title=shorten(title), code=code)
            raise Asked(Question("which-currency", Topic.VALUES, text, choices))
    sections = batch.rows_for(SECTION_LINE)
    if not sections.any():
        return batch
    titles = table.first_cell.where(sections).ffill().fillna("")
    foreign = col.map_distinct(titles, lambda title: _named_in(title, shop_currency))
    assumed = np.any([batch.is_assumed(name) for name in holders], axis=0)
    where = col.filled(foreign) & assumed
    return batch.flag(
        SECTION_CURRENCY,
        where,
        "currency",
        title=titles,
        stored=foreign,
        new=shop_currency,
    )
