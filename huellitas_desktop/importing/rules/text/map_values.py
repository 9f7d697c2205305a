"""Values swapped for others, from a list."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rules.text.text_rule import TextRule
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.columns import Column
from huellitas_desktop.values.text import fold, tidy, words

_PAIRS = ((N_("This"), Input.TEXT), (N_("Becomes"), Input.TEXT))
_MOST_COMPARED = 3_000


@dataclass(frozen=True)
class MapValues(TextRule):
    name = "map-values"
    title = N_("Map values")
    template = N_("Map values of {field} ({pairs})")
    pairs: tuple[tuple[str, str], ...] = option(N_("Values"), Input.TABLE, headings=_PAIRS)

    @cached_property
    def _targets(self) -> dict[str, str]:
        return {fold(tidy(old)): new for old, new in self.pairs}

    def rewrite(self, text: str) -> str:
        return self._targets.get(fold(text), text)

    @staticmethod
    def propose(values: Column) -> list[tuple[str, str, int]]:
        """Rows for the user to confirm, each with how often its value occurs."""
        return [(value, value, count) for value, count in _by_frequency(values)[:200]]


@dataclass(frozen=True)
class MergeSpellings(MapValues):
    name = "merge-spellings"
    title = N_("Merge similar spellings")
    template = N_("Merge similar spellings of {field} ({pairs})")

    @cached_property
    def _targets(self) -> dict[str, str]:
        return dict(self.pairs)

    def rewrite(self, text: str) -> str:
        return self._targets.get(text, text)

    @staticmethod
    def propose(values: Column) -> list[tuple[str, str, int]]:
        """Each spelling goes to the commonest one like it. Those with other figures never do."""
        leaders: dict[tuple[str, ...], dict[str, str]] = {}
        proposals = []
        for rank, (value, count) in enumerate(_by_frequency(values)):
            key = " ".join(sorted(words(value)))
            rivals = leaders.setdefault(tuple(re.findall(r"\d+", value)), {})
            if key not in rivals and rank < _MOST_COMPARED:
                close = process.extractOne(key, list(rivals), scorer=fuzz.ratio, score_cutoff=82)
                key = close[0] if close else key
            if rivals.setdefault(key, value) != value:
                proposals.append((value, rivals[key], count))
        return sorted(proposals, key=lambda proposal: fold(proposal[1]))


def _by_frequency(values: Column) -> list[tuple[str, int]]:
    return Counter(values[col.filled(values)].tolist()).most_common()
