"""What a column's values look like, to break ties between headers."""

import re

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.profile import ImportProfile
from huellitas_desktop.importing.rules.text.text_rule import TextRule
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.currency import COMMON_FOREIGN, currency_of
from huellitas_desktop.values.dates import read_dates, read_times
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import read_numbers
from huellitas_desktop.values.text import fold


def fits(table: Table, column: int, profile: ImportProfile, name: str) -> bool:
    """Whether most of the column's values could be this field's. An empty column fits none."""
    sample, kind = table.sample(column), profile.schema
    if not sample:
        return False
    for rule in profile.usual_rules:
        if isinstance(rule, TextRule) and rule.field == name and kind[name].type.is_number:
            sample = list(map(rule.rewrite, sample))
    return _share(sample, kind[name].type) >= 0.6


def _share(sample: list[str], field_type: FieldType) -> float:
    if field_type.is_number:
        numbers = read_numbers(col.texts(sample), field_type)
        return float((numbers.fits["."] | numbers.fits[","] | numbers.empty).mean())
    if field_type is FieldType.DATE:
        dates = read_dates(col.texts(sample))
        return float((col.filled(col.first_filled(*dates.values.values())) | dates.empty).mean())
    if field_type is FieldType.YES_NO:
        known = vocabulary("values")["yes"] + vocabulary("values")["no"]
        return float(all(fold(text) in known for text in sample))
    if field_type is FieldType.TIME:
        return float(col.filled(read_times(col.texts(sample))).mean())
    if field_type is FieldType.CURRENCY:
        return sum(currency_of(text) is not None for text in sample) / len(sample)
    pattern = r"^\S+$|\d" if field_type is FieldType.CODE else r"[^\W\d_]"
    return sum(bool(re.search(pattern, text)) for text in sample) / len(sample)


def holds_codes(table: Table, column: int) -> bool:
    sample = table.sample(column)
    coded = sum(" " not in text and bool(re.search(r"\d", text)) for text in sample)
    return bool(sample) and coded >= 0.8 * len(sample)


def counts_rows(table: Table, column: int) -> bool:
    """1, 2, 3…: the lines' numbers, not the items' codes."""
    first = table.text(column).head(50).tolist()
    return bool(first == [str(number) for number in range(1, len(first) + 1)])


def holds_foreign_currency(table: Table, column: int) -> bool:
    """Nothing but currencies, and not just bare `$` signs."""
    found = {currency_of(text) if len(text) < 20 else None for text in table.sample(column)}
    return None not in found and not found.isdisjoint(COMMON_FOREIGN)
