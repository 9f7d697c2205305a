"""Finds keywords in names."""

from collections.abc import Sequence

from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.text import words


def first_match(names: Column, choices: Sequence[tuple[str, str]]) -> Column:
    """For each name, the value of the first choice with one of its words in it, plural or not."""
    plain = col.map_distinct(names, lambda name: f" {' '.join(words(name))} ")
    found = col.repeated("", names.index)
    for keywords, value in reversed(choices):
        phrases = [" ".join(words(keyword)) for keyword in keywords.split(",") if words(keyword)]
        if phrases:
            found = found.mask(col.matches(plain, f" ({'|'.join(phrases)})(e?s)? "), value)
    return found
