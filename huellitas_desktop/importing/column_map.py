"""Which column feeds each field."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from huellitas_desktop.importing.answers import Answers
from huellitas_desktop.importing.lexicon import Rank
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.tables.table import Table


@dataclass(frozen=True)
class Match:
    column: int
    rank: Rank


@dataclass
class ColumnMap:
    matches: dict[str, Match] = field(default_factory=dict)
    ties: dict[str, list[int]] = field(default_factory=dict)
    """Columns that fit a field equally."""
    doubts: dict[str, list[int]] = field(default_factory=dict)
    """Columns that might be a field's. They feed nothing until a person says so."""
    pressing: set[str] = field(default_factory=set)
    """The doubts that must be settled before loading."""
    rules: tuple[Rule, ...] = ()
    """Those that this layout needs, before the kind's own."""
    own_export: bool = False
    is_known_layout: bool = False
    currencies: dict[str, str] = field(default_factory=dict)
    """For each amount, the currency that its header names, if any."""
    read_by_rules: set[int] = field(default_factory=set)
    written_by_rules: set[str] = field(default_factory=set)

    @property
    def used(self) -> set[int]:
        return {match.column for match in self.matches.values()} | self.read_by_rules

    @property
    def taken(self) -> set[int]:
        return {match.column for match in self.matches.values()}.union(*self.ties.values())

    @property
    def may_be_a_list(self) -> bool:
        """Whether it has prices, and could be a supplier's."""
        priced = not {"price", "cost"}.isdisjoint((*self.matches, *self.ties, *self.doubts))
        return priced and not self.own_export

    def provided(self, recipe: Answers) -> frozenset[str]:
        return frozenset((*self.matches, *recipe.constants, *self.written_by_rules))

    def unused(self, table: Table) -> list[int]:
        used = self.used
        return [at for at in table.visible_columns if at not in used]


@dataclass(frozen=True)
class KnownLayout:
    """Another program's export, whose columns need no guessing."""

    columns: Mapping[str, int]
    rules: tuple[Rule, ...] = ()
