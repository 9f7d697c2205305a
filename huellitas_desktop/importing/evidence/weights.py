"""How much speaks for each column as each field's: its header, and what it holds."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.answers import Answers
from huellitas_desktop.importing.evidence.arithmetic import Arithmetic, in_step
from huellitas_desktop.importing.evidence.content import MOSTLY, Content, contents
from huellitas_desktop.importing.lexicon import (
    Lexicon,
    Rank,
    has_word_of,
    is_among,
    is_something_else,
)
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.tables.table import Gathered, Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.currency import COMMON_FOREIGN, currency_of
from huellitas_desktop.values.dates import read_dates, read_times
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import read_numbers
from huellitas_desktop.values.text import fold, spelling

PROVED = 11.0
NAMED = {Rank.BEST: 10.0, Rank.GOOD: 8.0, Rank.WEAK: 6.0}
SURE = 5.0
"""From here up a column is taken unasked, if it has no rival."""
LIKELY = 4.0
"""Enough to be a rival, and to be taken if it is the only column that could be the field's."""
POSSIBLE = 2.0
"""It is offered."""


Rewrites = Mapping[str, Sequence[Callable[[str], str]]]
"""By field, what rules do to its text before it is read. A column is judged as they leave it."""


def _is_a_unit_or_tax(header: str) -> bool:
    return is_among(header, vocabulary("headers")["sold_by"]) or has_word_of(header, "tax_words")


class Evidence:
    def __init__(self, table: Table, kind: Schema, lexicon: Lexicon, rewrites: Rewrites) -> None:
        self.table, self.kind, self.lexicon, self._rewrites = table, kind, lexicon, rewrites
        self._is_rewritten = False
        self.contents = contents(table)
        self.weights: dict[str, dict[int, float]] = defaultdict(dict)
        self.reasons: dict[tuple[str, int], Message] = {}
        self.misfits: dict[str, int] = {}
        """Columns that are called as a field is, and hold something else throughout."""
        self.unnamed: list[int] = []
        """The columns whose headers are not known to mean anything."""
        self.to_ask: dict[str, int] = {}
        """Fields that are not taken unasked, but without which rows would be held."""

    @cached_property
    def arithmetic(self) -> Arithmetic:
        return Arithmetic(self.table)

    def weigh(self, answers: Answers, has_own_rules: bool) -> None:
        self._is_rewritten = has_own_rules or bool(answers.empty_words or answers.edits)
        for column in self.table.visible_columns:
            self._by_header(column)
        self._by_other_headers(answers)
        self._codes_or_names()
        if self.kind.has_lines:
            self._without_sorts_of_document()
        self._against_constants()
        if self.table.spread:
            self._by_spread(self.table.spread)
        for column in self.unnamed:
            self._by_likeness(column)
        for name, holds in self.lexicon.by_content.items():
            for column in self.unnamed:
                if weight := self._by_content(name, holds, column):
                    self.raise_to(name, column, weight)
        self._two_meanings()

    def raise_to(
        self, name: str, column: int, weight: float, reason: Message | None = None
    ) -> None:
        if weight > self.weights[name].get(column, 0):
            self.weights[name][column] = weight
            if reason:
                self.reasons[name, column] = reason

    def best(self, name: str) -> int | None:
        """The field's likeliest column, if that is sure."""
        weights = self.weights[name]
        column = max(weights, key=weights.__getitem__, default=None)
        return column if column is not None and weights[column] >= SURE else None

    def fit(self, column: int, name: str) -> float:
        """The share of the column's values that could be this field's."""
        content, field_type = self.contents[column], self.kind[name].type
        texts = content.texts
        if texts.empty:
            return 0
        if field_type.is_number:
            if content.figures == 1:
                return 1
            for rewrite in self._rewrites.get(name, ()):
                texts = col.map_distinct(texts, rewrite)
            numbers = read_numbers(texts, field_type)
            return float((numbers.fits["."] | numbers.fits[","] | numbers.empty).mean())
        if field_type is FieldType.DATE:
            dates = read_dates(texts)
            return float(
                (col.filled(col.first_filled(*dates.values.values())) | dates.empty).mean()
            )
        if field_type is FieldType.YES_NO:
            known = vocabulary("values")["yes"] + vocabulary("values")["no"]
            return float(all(fold(text) in known for text in texts.unique()))
        if field_type is FieldType.TIME:
            return float(col.filled(read_times(texts)).mean())
        if field_type is FieldType.CURRENCY:
            return float(texts.map(lambda text: currency_of(text) is not None).mean())
        if field_type is FieldType.CODE and _is_a_unit_or_tax(self.table.headers[column]):
            return 0
        if name in self.lexicon.joined:  # a size may be a bare figure
            return 1
        return content.share(r"^\S+$|\d" if field_type is FieldType.CODE else r"\pL")

    def _by_header(self, column: int) -> None:
        header, content = self.table.headers[column], self.contents[column]
        ranks = self.lexicon.meaning(header).ranks
        if not ranks and not is_something_else(header):
            self.unnamed.append(column)
        for name, rank in ranks.items():
            fit, field_type = self.fit(column, name), self.kind[name].type
            if rank is Rank.DOUBTFUL:
                weight = POSSIBLE if fit else 0
            elif not content.filled:
                weight = 0 if rank is Rank.WEAK else SURE + NAMED[rank] / 100
            elif fit >= MOSTLY:
                weight = NAMED[rank] - self._against(name, column)
            elif rank is Rank.WEAK:
                weight = POSSIBLE if fit and field_type.is_number else 0
            elif fit or len(content.texts) < 3 or not self._must_fit(name):
                weight = NAMED[rank] - 1
            else:
                self.misfits[name], weight = column, 0
            self.raise_to(name, column, weight)

    def _against(self, name: str, column: int) -> float:
        """What tells between columns that are equally well named."""
        holds = self.lexicon.by_content.get(name)
        content = self.contents[column]
        header = self.table.headers[column]
        if holds == "codes":
            return (
                0.3 * (content.distinct < 0.95)
                + 0.3 * (content.filled < 0.9)
                + 0.2 * content.has_barcodes
            )
        if name in self.lexicon.settling and spelling(header) in ("p", "pr"):
            return NAMED[Rank.BEST] - LIKELY - 0.5  # it may be any initial
        return 0

    def _must_fit(self, name: str) -> bool:
        """Where a column that holds nothing of the sort would hold every row."""
        field_type = self.kind[name].type
        return (field_type.is_number or field_type is FieldType.DATE) and not self._is_rewritten

    def _by_other_headers(self, answers: Answers) -> None:
        """Headers whose meaning depends on the others."""
        headers, weights, lexicon = self.table.headers, self.weights, self.lexicon
        for name, marker, marked in lexicon.marked:
            if any(is_among(header, [marker]) for header in headers):
                weights[name] |= {at: PROVED for at, h in enumerate(headers) if is_among(h, marked)}
        for name, other, paired in lexicon.paired:
            if weights[other] or answers.columns.get(other) or other in answers.constants:
                for column in (at for at, header in enumerate(headers) if is_among(header, paired)):
                    # "Nombre" is the author's only where the item is named some other way.
                    if set(weights["name"]) != {column}:
                        weights["name"].pop(column, None)
                        weights[name][column] = NAMED[Rank.GOOD]

    def _codes_or_names(self) -> None:
        """Artículo is the name, unless it holds bare numbers, or codes beside a column of names."""
        headers, names, skus = self.table.headers, self.weights["name"], self.weights["sku"]
        wordy = (
            at
            for at in self.unnamed
            if self.contents[at].has_words and self.contents[at].distinct > MOSTLY
        )
        naming = {*names, *self.weights["description"], *wordy}
        for column in list(names):
            content = self.contents[column]
            if is_among(headers[column], self.lexicon.coded) and content.has_codes:
                if len(naming) > 1 or content.share(r"\pL") < MOSTLY:
                    del names[column]
                    if not content.counts_rows:
                        skus[column] = NAMED[Rank.WEAK]
        for column in list(skus):
            content = self.contents[column]
            numbers_lines = naming and content.counts_rows and len(content.texts) > 1
            if numbers_lines and not has_word_of(headers[column], "code_words"):
                del skus[column]

    def _without_sorts_of_document(self) -> None:
        """Comprobante may say what sort a document is, and not which."""
        for name in self.kind.key:
            if self.kind[name].type is not FieldType.CODE:
                continue
            for column in list(self.weights[name]):
                content = self.contents[column]
                if content.has_words and content.share(r"\d") < 0.1 and content.share(" ") > 0.3:
                    del self.weights[name][column]

    def _against_constants(self) -> None:
        """One value throughout is no item's name or code, where another column could be."""
        for name, holds in self.lexicon.by_content.items():
            if holds not in ("names", "codes"):
                continue
            weights = self.weights[name]
            for column in weights:
                if self.contents[column].is_constant and len(weights) > 1:
                    weights[column] -= 2.5

    def _by_spread(self, spread: Gathered) -> None:
        is_joined = spread.field in self.lexicon.joined
        self.weights[spread.field][spread.labels] = NAMED[Rank.GOOD] if is_joined else PROVED
        self.misfits.pop(spread.field, None)

    def _by_likeness(self, column: int) -> None:
        """A header that is nearly a known one, or has one in it."""
        header, content = self.table.headers[column], self.contents[column]
        mentioned, is_other = self.lexicon.mentioned(header), has_word_of(header, "qualifiers")
        close = set() if is_other else self.lexicon.close_spellings(header)
        for name in close | mentioned:
            holds = self.lexicon.by_content.get(name)
            if self.fit(column, name) < MOSTLY or (holds == "amounts" and not content.has_amounts):
                continue
            rivals = (mentioned - {name}) & {
                other for other in mentioned if self.kind[other].type is self.kind[name].type
            }
            is_plain = (
                name in mentioned
                and holds
                and not is_other
                and not (rivals - self.lexicon.settling.keys())
            )
            self.raise_to(
                name,
                column,
                LIKELY + 0.5 if is_plain and self._suits(holds, content) else POSSIBLE + 1,
            )

    def _suits(self, holds: str | None, content: Content) -> bool:
        if holds == "names":
            return content.has_words and (self.kind.has_lines or content.distinct > 0.5)
        return content.distinct > 0.5 if holds == "codes" else True

    def _by_content(self, name: str, holds: str, column: int) -> float:
        header, content = self.table.headers[column], self.contents[column]
        mentioned = self.lexicon.mentioned(header) if header else set()
        if holds == "amounts" and content.share(r"[.,]\d\d$") > 0.9:
            # "Distribuidor" is then no name.
            mentioned = {other for other in mentioned if self.kind[other].type.is_number}
        if content.filled < 0.3 or (mentioned and mentioned.isdisjoint((name, "description"))):
            return 0
        if holds == "names" and content.has_words and not content.is_constant:
            if content.length < 3 or (not self.kind.has_lines and content.distinct < 0.3):
                return 0
            # A file of lines names customers and sellers too, but not right after the item's code.
            is_item = not self.kind.has_lines or (not header and self.best("sku") == column - 1)
            return LIKELY if column == self._wordiest and is_item else POSSIBLE
        if holds == "barcodes":
            return LIKELY if content.has_barcodes and content.distinct > 0.9 else 0
        if holds == "dates":
            return POSSIBLE if content.has_dates else 0
        if holds == "codes":
            return LIKELY if self._is_code(column) else 0
        if holds == "amounts" and content.has_amounts and not self._is_code(column):
            if (content.is_constant and header) or (
                has_word_of(header, "not_amounts") and not has_word_of(header, "wholesale")
            ):
                return 0
            is_money = content.has_signs or (not header and content.share(r"[.,]\d\d$") > 0.9)
            return LIKELY if is_money and not has_word_of(header, "qualifiers") else POSSIBLE
        return 0

    @cached_property
    def _wordiest(self) -> int | None:
        """Among the unnamed columns, one that clearly tells most about each row."""

        def worth(at: int) -> float:
            content = self.contents[at]
            return content.filled * content.distinct * math.sqrt(min(content.length, 30))

        ranked = sorted(
            (at for at in self.unnamed if self.contents[at].has_words), key=worth, reverse=True
        )
        is_clear = len(ranked) == 1 or (
            len(ranked) > 1 and worth(ranked[0]) > 1.5 * worth(ranked[1])
        )
        # With no headers, one next to it may be the rest of the name: its brand, or its size.
        has_parts = any(
            abs(at - ranked[0]) == 1
            and not self.table.headers[at]
            and self.contents[at].filled > 0.1
            for at in ranked[1:]
        )
        return ranked[0] if is_clear and not has_parts else None

    def _is_code(self, column: int) -> bool:
        """A different one for each row, before any column of words."""
        content = self.contents[column]
        before = all(not one.has_words for one in self.contents[:column])
        after = any(one.has_words for one in self.contents[column + 1 :])
        is_plain = (
            content.share(r"^[\pL\d][\pL\d/._-]*$") > 0.9 and content.share(r"^\d+[.,]\d+$") < 0.5
        )
        is_code = content.has_codes and is_plain and content.distinct > 0.9 and content.filled > 0.8
        # Small whole numbers before a name are as likely to be how many there are.
        is_long = content.figures < 0.5 or content.length > 2
        return (
            before
            and after
            and is_code
            and is_long
            and not (content.counts_rows or content.has_dates or content.has_barcodes)
        )

    def _two_meanings(self) -> None:
        """Such as Contado: the cash price, or what was counted."""
        for column, header in enumerate(self.table.headers):
            if not is_among(header, vocabulary("headers")["two_meanings"]):
                continue
            content = self.contents[column]
            names = [name for name, weights in self.weights.items() if column in weights]
            if len(names) < 2:
                continue
            money = [name for name in names if self.kind[name].type is FieldType.MONEY]
            amounts = (self.best(field.name) for field in self.kind.of_type(FieldType.MONEY))
            rivals = (self.weights[name] for name in names if name not in money)
            like_money = (
                content.has_signs
                or any(w >= SURE for one in rivals for at, w in one.items() if at != column)
                or content.share(r"[.,]\d\d$") > 0.5
                or any(
                    in_step(content.values, self.contents[other].values, 2.5)
                    for other in amounts
                    if other not in (None, column)
                )
            )
            for name in names:
                if not like_money:
                    self.weights[name][column] = POSSIBLE + 1
                elif name not in money:
                    del self.weights[name][column]

    def foreign_currencies(self, column: int) -> bool:
        """Nothing but currencies, and not just bare `$` signs."""
        texts = self.contents[column].texts.unique().tolist()
        found = {currency_of(text) if len(text) < 20 else None for text in texts}
        return None not in found and not found.isdisjoint(COMMON_FOREIGN)
