"""Gives out the columns, the best-supported pairing first, for all fields at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.column_map import ColumnMap, Match
from huellitas_desktop.importing.evidence.arithmetic import in_step
from huellitas_desktop.importing.evidence.weights import LIKELY, NAMED, SURE, Evidence
from huellitas_desktop.importing.lexicon import Rank, has_word_of, is_among
from huellitas_desktop.importing.options import COLUMN
from huellitas_desktop.importing.rules.text.join_columns import JoinColumns
from huellitas_desktop.tables.table import Table


@dataclass
class Assignment:
    found: ColumnMap
    evidence: Evidence
    open_fields: Sequence[str]
    stand_ins: Mapping[str, str]

    def give_out(self) -> None:
        """What is not sure is left for the doubts, and what has rivals becomes a tie."""
        waiting = list(self.open_fields)
        while waiting:
            offers = {name: self._offers(name) for name in waiting}
            name = max(waiting, key=lambda one: max(offers[one].values(), default=0))
            if max(offers[name].values(), default=0) < SURE:
                return
            waiting.remove(name)
            self._give(name, offers[name])

    def _offers(self, name: str) -> dict[int, float]:
        """The free columns. The only likely one is sure, unless the field has an empty one."""
        found, evidence = self.found, self.evidence
        taken = found.taken
        weights = {at: weight for at, weight in evidence.weights[name].items() if at not in taken}
        likely = [
            at
            for at, weight in weights.items()
            if weight >= LIKELY and at not in found.read_by_rules
        ]
        holds = evidence.lexicon.by_content.get(name)
        if (
            name in found.written_by_rules
            or not holds
            or any(weight >= SURE for weight in weights.values())
        ):
            return weights
        if (
            name == "name"
            and "description" in found.matches
            and evidence.contents[found.matches["description"].column].filled > 0.5
        ):
            return weights
        top = max(weights.values(), default=0)
        best = [at for at in likely if weights[at] == top]
        if holds == "amounts":
            most = max((evidence.contents[at].priced for at in best), default=0)
            best = [at for at in best if evidence.contents[at].priced >= most / 2]
        if len(best) == 1 and (holds != "amounts" or self._stands_alone(best[0], weights)):
            weights[best[0]] += SURE - LIKELY
        return weights

    def _stands_alone(self, column: int, weights: dict[int, float]) -> bool:
        """No other column of amounts is as likely, or fuller, or of the same size."""
        held, headers = self.evidence.contents, self.evidence.table.headers
        return not any(
            weight >= LIKELY
            or weights[column] == LIKELY
            or held[at].priced > held[column].priced + 0.1
            or (
                in_step(held[at].values, held[column].values)
                and not has_word_of(headers[at], "qualifiers")
            )
            for at, weight in weights.items()
            if at != column and held[at].priced >= held[column].priced / 2
        )

    def _give(self, name: str, offers: dict[int, float]) -> None:
        found, table, lexicon = self.found, self.evidence.table, self.evidence.lexicon
        top = max(offers.values())
        equals = [at for at, weight in offers.items() if weight == top]
        if name in lexicon.joined and top == NAMED[Rank.GOOD] and len(equals) > 1:
            # Such as a size and a colour.
            found.matches[name] = Match(equals[0])
            join(found, table, name, equals, lexicon.joined[name])
            return
        if name in lexicon.settling:  # tiers that are mostly zero are not the price
            most = max(self.evidence.contents[at].priced for at in equals)
            equals = [at for at in equals if self.evidence.contents[at].priced >= most / 3]
        rivals = [*equals, *self._rivals(name, equals, offers)]
        rivals = [
            at
            for position, at in enumerate(rivals)
            if not any(table.text(at).equals(table.text(other)) for other in rivals[:position])
        ]
        if len(rivals) > 1 and name not in lexicon.any_of_equals:
            found.ties[name] = rivals
            return
        found.matches[name] = Match(column := rivals[0])
        reason = self.evidence.reasons.get((name, column))
        if reason is None and column in self.evidence.unnamed:
            sentence = N_("“{header}” is taken for {field}: no other column could be.")
            reason = Message(
                sentence, header=table.title(column), field=self.evidence.kind[name].label
            )
        if reason:
            found.reasons.append(reason)

    def _rivals(self, name: str, equals: list[int], offers: dict[int, float]) -> list[int]:
        """Less likely columns that a person might still mean: other prices of the same things."""
        evidence, first = self.evidence, equals[0]
        settling = evidence.lexicon.settling.get(self.stand_ins.get(name, name))
        if (
            settling is None
            or offers[first] > NAMED[Rank.BEST]
            or not evidence.contents[first].filled
        ):
            return []
        best = evidence.contents[first]
        if best.priced < 0.5 and (
            fuller := [at for at in offers if evidence.contents[at].priced > 0.8]
        ):
            return fuller
        if name not in self.stand_ins and is_among(evidence.table.headers[first], settling):
            return []
        return [
            at
            for at, weight in sorted(offers.items(), key=lambda pair: -pair[1])
            if at not in equals
            and weight >= LIKELY
            and evidence.contents[at].priced >= best.priced / 2
            and in_step(evidence.contents[at].values, best.values)
        ]


def join(found: ColumnMap, table: Table, name: str, columns: list[int], separator: str) -> None:
    sources = tuple(f"{COLUMN}{table.reference(at)}" for at in columns)
    found.rules += (JoinColumns(sources, separator, name),)
    found.read_by_rules.update(columns)
