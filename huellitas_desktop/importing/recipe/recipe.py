"""The user's answers about how to read, clean and load a file."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from huellitas_desktop.tables.schema import Schema
    from huellitas_desktop.importing.rule import Rule

RECIPE_VERSION = 1
NO_HEADER = 0
NO_COLUMN = NO_RECIPE = OUR_CATALOGUE = ""
RATES = "rates"

_OPTIONS = {
    "name": "recipe",
    "columns": "map",
    "constants": "set",
    "empty_words": "empty",
    "rates": "rate",
    "links": "link",
    "labels": "label",
    "units": "unit",
}
_ONE_OFF_FIELDS = (
    "order_id",
    "delivery_note",
    "sale_id",
    "date",
    "order_date",
    "shipment_date",
    "counted_on",
)
# True of one file only, or too dangerous to assume of the next.
_ONE_OFF = (
    *("rates", "edits", "left_out", "links", "picked", "only_lines", "amendment", "remembered"),
    *("overlap", "clear_empty", "allow_renames", "adopted", "dated", "older"),
)


class Repeats(StrEnum):
    FIRST = "first"
    LAST = "last"
    ALL = "all"


class Only(StrEnum):
    ADD = "add"
    UPDATE = "update"


class Overlap(StrEnum):
    ADD = "add"
    REPLACE = "replace"


class Older(StrEnum):
    KEEP = "keep"
    REPLACE = "replace"


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class Quotes(StrEnum):
    MULTILINE = "multiline"
    SINGLE_LINE = "single-line"


class Edit(NamedTuple):
    line: int
    field: str
    text: str


class Amendment(NamedTuple):
    """The file's rows stand for stored ones. The first `kept` replace theirs; the rest go."""

    keys: tuple[str, ...]
    kept: int


@dataclass(frozen=True)
class Answer:
    """One setting of a recipe, as a button in the wizard and as a command-line option alike."""

    setting: str
    value: Any
    field: str | None = None

    @property
    def arguments(self) -> list[str]:
        option = "--" + _OPTIONS.get(self.setting, self.setting.replace("_", "-"))
        if self.value is True:
            return [option]
        is_none = self.setting in ("header_row", "name") and not self.value
        value = "none" if is_none else str(self.value)
        return [option, f"{self.field}={value}" if self.field else value]

    def __str__(self) -> str:
        return shlex.join(self.arguments)


@dataclass(frozen=True)
class Recipe:
    """None, wherever it is allowed, means "work it out from the file, or ask"."""

    name: str | None = None
    """The saved recipe to start from, or `NO_RECIPE`."""
    adopted: bool = False
    """That recipe's answers are in this one already."""
    remembered: tuple[str, ...] = ()
    """The answers that came from it, which the file's own evidence may call into question."""
    asks: tuple[str, ...] = ()
    """The fields, or `RATES`, that took a one-off value last time, and need one again."""

    kind: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    quotes: Quotes | None = None
    decimal: str | None = None
    date_order: DateOrder | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """Field to header, to `#N`, or to `NO_COLUMN`."""
    constants: Mapping[str, str] = field(default_factory=dict)
    """Field to the one value that every row takes."""
    empty_words: tuple[str, ...] = ()
    keep_all_lines: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)
    """A spec's label to what it means, or to nothing."""
    units: Mapping[str, str] = field(default_factory=dict)
    """A spec's label to the unit of those of its figures that have none."""

    rules: tuple["Rule", ...] = ()
    default_rules: bool = True
    """The kind's usual rules come before `rules`."""
    rates: Mapping[str, str] = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    left_out: tuple[int, ...] = ()

    supplier: str | None = None
    """Whose list it is, or `OUR_CATALOGUE`."""
    add_new: bool = False
    picked: tuple[str, ...] = ()
    """The supplier's items to start carrying."""
    links: Mapping[str, str] = field(default_factory=dict)
    """An item's code, or else its name, to the sku that it is."""

    repeats: Repeats | None = None
    only: Only | None = None
    overlap: Overlap | None = None
    dated: str | None = None
    """The file's date, as ISO, whatever it states."""
    older: Older | None = None
    """What becomes of stored values that are newer than the file."""
    clear_empty: bool = False
    allow_renames: bool = False
    only_lines: tuple[int, ...] | None = None
    """The whole file is read, but only these lines are rows: the held ones of an earlier run."""
    amendment: Amendment | None = None

    def answered(self, answer: Answer) -> "Recipe":
        setting = answer.setting
        recipe = replace(self, remembered=tuple(r for r in self.remembered if r != setting))
        if answer.field and setting in ("columns", "constants"):
            recipe = recipe.without(answer.field)
        value, before = answer.value, getattr(recipe, setting)
        if answer.field:
            value = {**before, answer.field: value}
        elif isinstance(before, tuple):
            value = tuple(dict.fromkeys((*before, value)))
        return replace(recipe, **{setting: value})

    def without(self, name: str) -> "Recipe":
        """Forgets where a field's values come from."""
        return replace(
            self,
            columns={key: value for key, value in self.columns.items() if key != name},
            constants={key: value for key, value in self.constants.items() if key != name},
        )

    def rules_for(self, kind: "Schema", own_export: bool = False) -> list["Rule"]:
        """The rules that the user may change, in the order in which they run."""
        usual = kind.usual_rules if self.default_rules and not own_export else ()
        return sorted((*usual, *self.rules), key=lambda rule: rule.stage)

    def with_rules(self, rules: list["Rule"]) -> "Recipe":
        return replace(self, rules=tuple(rules), default_rules=False)

    def lasting(self) -> "Recipe":
        """What is worth keeping for the next file."""
        once = [name for name in self.constants if name in _ONE_OFF_FIELDS]
        return replace(
            self,
            **{name: getattr(Recipe(), name) for name in _ONE_OFF},
            constants={name: value for name, value in self.constants.items() if name not in once},
            asks=(*once, *([RATES] if self.rates else [])),
        )

    def over(self, saved: "Recipe") -> "Recipe":
        """These answers, with a saved recipe's wherever there is none."""
        blank = Recipe()
        given = {f.name: getattr(self, f.name) for f in fields(self)}
        given = {name: value for name, value in given.items() if value != getattr(blank, name)}
        for name in (*self.columns, *self.constants):
            saved = saved.without(name)
        again = {rule.name for rule in self.rules}
        given |= {
            "name": saved.name,
            "adopted": True,
            "remembered": tuple(
                n for n in ("decimal", "date_order") if getattr(saved, n) and n not in given
            ),
            "columns": {**saved.columns, **self.columns},
            "constants": {**saved.constants, **self.constants},
            "labels": {**saved.labels, **self.labels},
            "units": {**saved.units, **self.units},
            "empty_words": tuple(dict.fromkeys((*saved.empty_words, *self.empty_words))),
            "rules": (*(rule for rule in saved.rules if rule.name not in again), *self.rules),
        }
        return replace(saved, **given)

    def to_json(self) -> dict[str, Any]:
        """Only what was answered."""
        blank, plain = Recipe(), asdict(replace(self, rules=()))
        plain["rules"] = [rule.to_json() for rule in self.rules]
        answered = {n: value for n, value in plain.items() if getattr(self, n) != getattr(blank, n)}
        return {"version": RECIPE_VERSION, **answered}
