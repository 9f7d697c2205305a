"""What publishing to the web shop would add, change and hold."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from huellitas_desktop.base.i18n import N_, _
from huellitas_desktop.tables.problem import (
    HELD,
    ITEM,
    NOTICE,
    SKIPPED,
    Cause,
    Problem,
    Severity,
    declare,
)
from huellitas_desktop.tables.question import Answer
from huellitas_desktop.tables.run import NO_LINE, Change, Counts, Outcome
from huellitas_desktop.values.text import shorten

# fmt: off
NO_PRICE = declare(
    "shop-no-price", HELD, N_("No price"),
    N_("The web shop cannot sell it without a price. Give it one in Data."))
ONLY_ESTIMATE = declare(
    "shop-estimate", HELD, N_("Estimated price"),
    N_("Its price of {value} is only an estimate. Give it a real one in Data."))
OTHER_CURRENCY = declare(
    "shop-currency", HELD, N_("Price in another currency"),
    N_("Its price is in {value}, and the web shop sells in {currency}. Convert or correct it."))
TOO_LONG = declare(
    "shop-too-long", HELD, N_("Text too long"),
    N_("{field} has {length} characters, and the web shop takes {most}. Shorten it."),
    (N_("Shorten what is too long"), Answer("shorten", True)))
DOES_NOT_FIT = declare(
    "shop-does-not-fit", HELD, N_("Does not fit the web shop"),
    N_("{field} “{value}” does not fit the web shop's column. Correct it in Data."))
SAME_NAME = declare(
    "shop-same-name", HELD, N_("Fits several rows of the web shop"),
    N_("“{value}” is repeated, here or in the web shop, so its row there is unclear. "
       "Make them differ."))
RENAMED = declare(
    "shop-renamed", HELD, N_("Renamed in the web shop"),
    N_("Its row in the web shop is now called “{value}”, and may be another product."),
    (N_("They are the same products"), Answer("renamed", "same")),
    (N_("They are other products"), Answer("renamed", "other")))
GENERATED = declare(
    "shop-generated", SKIPPED, N_("Generated customer"),
    N_("Generated customers are published only on request."),
    (N_("Publish generated customers too"), Answer("with_generated", True)))
DISCONTINUED = declare(
    "shop-discontinued", SKIPPED, N_("Discontinued"),
    N_("It is discontinued, and is not in the web shop."))
STILL_ON_SALE = declare(
    "shop-still-on-sale", NOTICE, N_("Still on sale in the web shop"),
    N_("It is discontinued or no longer in the catalogue, but the web shop goes on offering it, "
       "even if it is marked inactive. Take it off sale there."),
    (N_("Set the stock of discontinued products to 0"), Answer("zero_discontinued", True)))
WITHDRAWN = declare(
    "shop-withdrawn", NOTICE, N_("No longer in the catalogue"),
    N_("It is no longer in the catalogue, so it is marked inactive. It is not deleted."))
_WHOSE = (
    (N_("Where they differ, keep the web shop's"), Answer("conflicts", "theirs")),
    (N_("Where they differ, publish ours"), Answer("conflicts", "ours")))
BOTH_CHANGED = declare(
    "shop-both-changed", HELD, N_("Changed here and in the web shop"),
    N_("{field} was changed on both sides: it is “{ours}” here and “{theirs}” in the web shop."),
    *_WHOSE)
NOT_OURS = declare(
    "shop-not-ours", HELD, N_("The web shop has a value of its own"),
    N_("{field} is “{ours}” here, and the web shop's “{theirs}” is not known to be from us."),
    *_WHOSE)
THEIR_EDIT = declare(
    "shop-edit-stays", NOTICE, N_("Edited in the web shop"),
    N_("{field} is “{theirs}” in the web shop, which stays. Here it is “{ours}”."),
    (N_("Put ours back over the web shop's edits"), Answer("revert_edits", True)))
DELETED_THERE = declare(
    "shop-deleted", SKIPPED, N_("No longer in the web shop"),
    N_("It was published, and has since been deleted there or given another e-mail address."),
    *THEIR_EDIT.remedies)
STAFF = declare(
    "shop-staff", SKIPPED, N_("Not a customer's account"),
    N_("This address belongs to one of the web shop's staff, whose accounts are never changed."))
NO_FIGURE = declare(
    "shop-no-figure", HELD, N_("In stock, with no figure"),
    N_("Its file said only that it is in stock, and with no figure the web shop would get 0. "
       "Count it, or give one figure for all such products."),
    (N_("Publish those with a stock of 1"), Answer("in_stock", 1)))
ADOPTED = declare(
    "shop-adopted", NOTICE, N_("Found by its name"),
    N_("The web shop already has “{value}”, which is taken to be this product from now on."))
NAMESAKE = declare(
    "shop-namesake", NOTICE, N_("Same name as another product"),
    N_("Buyers will see more than one product called “{value}”."))
SHORTENED = declare(
    "shop-shortened", NOTICE, N_("Shortened"),
    N_("{field} is cut to the {most} characters that the web shop takes."))
LEFT_EMPTY = declare(
    "shop-left-out", NOTICE, N_("Too long, and left out"),
    N_("{field} is too long and would be useless if cut, so it is not published."))
WHOLE_UNITS = declare(
    "shop-whole-units", NOTICE, N_("Stock in whole units"),
    N_("{field} is {value}, and is published as {whole}."))
# fmt: on


MOST_IN_STOCK = 999_999


@dataclass(frozen=True)
class Choices:
    kinds: tuple[str, ...] = ("products", "customers")
    shorten: bool = False
    with_stock: bool = False
    with_generated: bool = False
    renamed: str | None = None
    create_tables: bool = False
    conflicts: str | None = None
    """Whose value stands where it is not only ours that changed: "ours" or "theirs"."""
    revert_edits: bool = False
    zero_discontinued: bool = False
    in_stock: int | None = None
    """The figure for products that are known only to be in stock."""


@dataclass
class Entry:
    """One product or customer."""

    kind: str
    key: str
    name: str
    row_id: int | None = None
    values: dict[str, Any] = field(default_factory=dict)
    """By our field's name, what is to be written."""
    found: dict[str, Any] = field(default_factory=dict)
    """What those values replace. If the web shop no longer has that, the row is not written."""
    sent: dict[str, str] = field(default_factory=dict)
    """What the next publication will compare both sides with."""
    changes: list[Change] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def flag(
        self, cause: Cause, name: str | None = None, value: object = "", **more: object
    ) -> None:
        details = {ITEM: self.key, **{word: str(text) for word, text in more.items()}}
        self.problems.append(Problem(cause.code, NO_LINE, name, str(value), details))

    @property
    def outcome(self) -> Outcome:
        if self.problems:
            severities = {problem.cause.severity for problem in self.problems}
            if SKIPPED in severities or HELD in severities:
                return Outcome.SKIPPED if SKIPPED in severities else Outcome.HELD
        if self.row_id is None:
            return Outcome.ADDED
        return Outcome.UPDATED if self.values else Outcome.UNCHANGED

    @property
    def is_left_out(self) -> bool:
        return self.outcome in (Outcome.HELD, Outcome.SKIPPED)

    @property
    def reported(self) -> list[Problem]:
        """A row that is left out has only its reasons."""
        wanted = {Outcome.HELD: HELD, Outcome.SKIPPED: SKIPPED}.get(self.outcome, NOTICE)
        return [problem for problem in self.problems if problem.cause.severity is wanted]


@dataclass(frozen=True)
class Publication:
    entries: list[Entry]
    new_categories: list[str]
    creates_tables: bool = False

    def where(self, *outcomes: Outcome) -> list[Entry]:
        return [entry for entry in self.entries if entry.outcome in outcomes]

    @property
    def counts(self) -> Counts:
        found = Counter(entry.outcome for entry in self.entries)
        return Counts(*(found[outcome] for outcome in Outcome))

    @property
    def notes(self) -> list[str]:
        added = self.where(Outcome.ADDED)
        users = sum(entry.kind == "customers" for entry in added)
        uncounted = sum(entry.kind == "products" and "stock" not in entry.values for entry in added)
        notes = []
        if self.creates_tables:
            notes.append(_("The web shop's tables are new."))
        if self.new_categories:
            names = shorten(", ".join(self.new_categories), 300)
            notes.append(_("New categories: {names}.").format(names=names))
        if uncounted:
            sentence = _("New products whose stock is unknown, and starts at 0: {count}.")
            notes.append(sentence.format(count=uncounted))
        if users:
            sentence = _(
                "New users, who cannot sign in until whoever runs the web shop gives them a "
                "password: {count}."
            )
            notes.append(sentence.format(count=users))
        return notes

    @property
    def all_held(self) -> bool:
        counts = self.counts
        return counts.held > 0 and not counts.added + counts.updated + counts.unchanged

    @property
    def changes(self) -> list[Change]:
        return [change for entry in self.where(Outcome.UPDATED) for change in entry.changes]

    @property
    def problems(self) -> list[Problem]:
        """The gravest first."""
        found = (problem for entry in self.entries for problem in entry.reported)
        return sorted(found, key=lambda problem: list(Severity).index(problem.cause.severity))
