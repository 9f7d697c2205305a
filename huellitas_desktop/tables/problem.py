"""Everything that can be wrong with a row, by stable code."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

from huellitas_desktop.values import display
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.importing.recipe.recipe import Overlap
from huellitas_desktop.importing.recipe.recipe import Repeats
from huellitas_desktop.values.text import shorten


class Severity(StrEnum):
    HELD = "held"
    SKIPPED = "skipped"
    DUPLICATE = "duplicate"
    NOTICE = "notice"


SEVERITY_TITLES = {
    Severity.HELD: N_("Held"),
    Severity.SKIPPED: N_("Skipped"),
    Severity.DUPLICATE: N_("Duplicate"),
    Severity.NOTICE: N_("Notice"),
}


@dataclass(frozen=True)
class Cause:
    code: str
    severity: Severity
    title: str
    template: str
    """May use {field}, {value} and the problem's details."""
    remedies: tuple[tuple[str, Answer], ...] = ()


CAUSES: dict[str, Cause] = {}
ITEM = "item"
"""The detail that places a problem which is in no file."""


def declare(
    code: str, severity: Severity, title: str, template: str, *remedies: tuple[str, Answer]
) -> Cause:
    CAUSES[code] = Cause(code, severity, title, template, remedies)
    return CAUSES[code]


HELD, SKIPPED, NOTICE = Severity.HELD, Severity.SKIPPED, Severity.NOTICE
_KEEP_LINES = (N_("Treat such lines as rows"), Answer("keep_all_lines", True))

# fmt: off
TOO_MANY_CELLS = declare(
    "too-many-cells", HELD, N_("More cells than headers"),
    N_("The line has more cells than there are headers, so its values may be in the wrong columns. "
       "Look for a separator inside a value."))
OTHER_TABLE = declare(
    "other-table", HELD, N_("Part of another table"),
    N_("Another table, with other columns, starts on line {start}. Import it on its own."),
    _KEEP_LINES)
ABOVE_HEADER = declare(
    "above-header", HELD, N_("Row above the header"),
    N_("The line looks like a row, but is above the header. Move the header to the top."))
TOO_FEW_CELLS = declare(
    "too-few-cells", HELD, N_("A cell is missing"),
    N_("The line has fewer cells than headers, and a figure where words belong. "
       "Look for a missing separator."))
GIVEN_TWICE = declare(
    "given-twice", HELD, N_("Given twice"),
    N_("The record gives “{column}” more than once: {value}. Keep the right one."))
NESTED = declare(
    "nested", HELD, N_("A record inside a cell"),
    N_("{field} holds records of its own. Export the file with one flat record for each row."))
MAYBE_TOTAL = declare(
    "maybe-total", HELD, N_("Looks like a total"),
    N_("The line looks like a total rather than a sale. Leave it out, or say that it is a row."),
    _KEEP_LINES)
SECTION_CURRENCY = declare(
    "section-currency", HELD, N_("Under a title in another currency"),
    N_("The row names no currency, but is under the title “{title}”. Give it its currency."))
THIN_EVIDENCE = declare(
    "thin-evidence", NOTICE, N_("One value decides for many"),
    N_("{field} “{value}” alone decides how {count} unclear values are read. Is it right?"))
YEAR_FIRST = declare(
    "year-first", HELD, N_("The year may come first"),
    N_("{field} “{value}” may start with its year. Write years in full, or choose the order."))
VOID_SALE = declare(
    "void-sale", NOTICE, N_("Marked as cancelled"),
    N_("The sale is marked “{status}”, and is loaded. A filter rule can leave such rows out."))
UNUSED_COLUMN_DIFFERS = declare(
    "told-apart", HELD, N_("Differs only in an unused column"),
    N_("The row equals line {other} but for “{column}”, which is not used. "
       "Use that column, or keep one of the rows."),
    (N_("Keep the first of each"), Answer("repeats", Repeats.FIRST)))
SHORT_LINE = declare(
    "short-line", NOTICE, N_("Fewer cells than headers"),
    N_("The line ends before its last columns, which were taken as empty."))
TOTALS_LINE = declare(
    "totals-line", SKIPPED, N_("Totals line"),
    N_("This line adds up other lines."), _KEEP_LINES)
SECTION_LINE = declare(
    "section-line", SKIPPED, N_("Section title or note"),
    N_("“{value}” stands alone on its line, like a section title or a note."), _KEEP_LINES)
IMAGE_ONLY = declare(
    "image-only", SKIPPED, N_("Image-only row"),
    N_("The row only adds a picture to a product."))
PARENT_ROW = declare(
    "parent-row", SKIPPED, N_("Parent of variants"),
    N_("The row only groups its variants, which are loaded with its name."))
CELL_ERROR = declare(
    "cell-error", HELD, N_("Spreadsheet error"),
    N_("{field} shows the spreadsheet error {value}. Repair the formula or type the value."))
UNSAVED_FORMULA = declare(
    "unsaved-formula", HELD, N_("Formula with no saved value"),
    N_("{field} is a formula with no saved value. Open the file in a spreadsheet and save it."))
LOST_DIGITS = declare(
    "lost-digits", HELD, N_("Code that lost its digits"),
    N_("{field} “{value}” has lost digits to a spreadsheet. "
       "Format the column as text and enter the code again."))
PLACEHOLDER = declare(
    "placeholder", NOTICE, N_("Word that may mean empty"),
    N_("{field} “{value}” is kept as text, though it may mean that there is no value."))
GARBLED = declare(
    "garbled", NOTICE, N_("Garbled letters"),
    N_("{field} “{value}” has garbled letters. Try another encoding, or correct the file."))
NOT_A_NUMBER = declare(
    "not-a-number", HELD, N_("Not a number"),
    N_("{field} “{value}” is not a number. Type it in figures, or leave it empty."))
NUMBER_TOO_LARGE = declare(
    "number-too-large", HELD, N_("Number too large"),
    N_("{field} “{value}” is too large to be real. Check that it is not a code."))
MIXED_DECIMALS = declare(
    "mixed-decimals", HELD, N_("Unclear decimal mark"),
    N_("{field} “{value}” can be read two ways, and its column uses both decimal marks. "
       "Type it with two decimals."),
    (N_("Read these with a decimal comma"), Answer("decimal", ",")),
    (N_("Read these with a decimal point"), Answer("decimal", ".")))
ROUNDED = declare(
    "rounded", NOTICE, N_("Rounded"),
    N_("{field} “{value}” has more decimals than are stored, and was rounded."))
NOT_A_DATE = declare(
    "not-a-date", HELD, N_("Not a date"),
    N_("{field} “{value}” is not a date. Type it as year-month-day, such as 2025-03-31."))
SERIAL_DATE = declare(
    "serial-date", HELD, N_("Date saved as a number"),
    N_("{field} “{value}” looks like a spreadsheet's day count. "
       "Format the column as dates and save the file again."))
WRONG_DATE_ORDER = declare(
    "wrong-date-order", HELD, N_("Day and month the other way round"),
    N_("{field} “{value}” does not fit the order of day and month used for its column."))
SWAPPED_DATE = declare(
    "swapped-date", NOTICE, N_("Day and month may be swapped"),
    N_("In {field}, only days up to the 12th are real dates and the rest are text: "
       "a spreadsheet may have swapped day and month in “{value}”."))
NOT_YES_OR_NO = declare(
    "not-yes-or-no", HELD, N_("Not yes or no"),
    N_("{field} “{value}” is neither yes nor no."))
UNKNOWN_CURRENCY = declare(
    "unknown-currency", HELD, N_("Unknown currency"),
    N_("“{value}” does not say which currency it is. Use a code such as ARS or USD."))
TWO_CURRENCIES = declare(
    "two-currencies", HELD, N_("Two currencies in one row"),
    N_("{field} “{value}” is in {found}, but the row is in {expected}."))
STORED_CURRENCY = declare(
    "stored-currency", HELD, N_("Stored in another currency"),
    N_("This is stored in {stored}, and {field} “{value}” would be in {new}. "
       "Give the file a currency, and every amount of the row."))
MISSING = declare(
    "missing", HELD, N_("Missing value"),
    N_("{field} is empty, and the row cannot be loaded without it."))
MISSING_ITEM = declare(
    "missing-item", HELD, N_("No item"),
    N_("The row has neither a code nor a name."))
MISSING_DOCUMENT = declare(
    "missing-document", HELD, N_("No order or delivery note"),
    N_("The row has neither an order number nor a delivery note."))
MISSING_AMOUNT = declare(
    "missing-amount", HELD, N_("No amount"),
    N_("The row has neither a total, nor a quantity and a price."))
UNDATED = declare(
    "undated", NOTICE, N_("Sale with no date"),
    N_("The sale has no date, so it belongs to no day."))
NEGATIVE_PRICE = declare(
    "negative-price", HELD, N_("Negative price"),
    N_("{field} “{value}” is negative."))
ZERO_PRICE = declare(
    "zero-price", NOTICE, N_("Price of zero"),
    N_("{field} is 0, which is taken as no price."))
TOTAL_DIFFERS = declare(
    "total-differs", NOTICE, N_("Total is not quantity × price"),
    N_("The total “{value}” is kept, though quantity × price is {expected}."))
SHIPPED_BEFORE_ORDER = declare(
    "shipped-before-order", HELD, N_("Shipped before it was ordered"),
    N_("The shipment on {shipped} comes before the order on {ordered}."))
NEW_SKU = declare(
    "new-sku", NOTICE, N_("New code given"),
    N_("The row has no code, so it gets {sku}."))
FOUND_BY_BARCODE = declare(
    "found-by-barcode", NOTICE, N_("Found by its barcode"),
    N_("The barcode belongs to the stored product {sku}, which keeps its code."))
SEVERAL_PRODUCTS = declare(
    "several-products", HELD, N_("Fits several products"),
    N_("The row fits several stored products ({sku}). Add its code, or link it."))
UNRELATED_NAME = declare(
    "unrelated-name", HELD, N_("Code belongs to another product"),
    N_("This code is stored as “{stored}”, which is nothing like “{name}”. "
       "Give the product a code of its own."),
    (N_("They are the same products"), Answer("allow_renames", True)))
DUPLICATE = declare(
    "duplicate", Severity.DUPLICATE, N_("Exact repeat"),
    N_("The row repeats line {other}, and is loaded once."))
CONFLICT = declare(
    "conflict", HELD, N_("Repeated with different values"),
    N_("Line {other} is the same item with different values. Choose which one is right."),
    (N_("Keep the first of each"), Answer("repeats", Repeats.FIRST)),
    (N_("Keep the last of each"), Answer("repeats", Repeats.LAST)))
REPEAT_DROPPED = declare(
    "repeat-dropped", SKIPPED, N_("Repeat left out"),
    N_("Line {other} is the same item, and is the one kept."))
TWICE_ON_TICKET = declare(
    "twice-on-ticket", NOTICE, N_("Same line twice on one ticket or order"),
    N_("The row is the same as line {other}. Both are kept."))
NOT_STORED = declare(
    "not-stored", HELD, N_("Not stored yet"),
    N_("Only updates were asked for, and this row is not stored yet."))
ALREADY_STORED = declare(
    "already-stored", SKIPPED, N_("Already stored"),
    N_("Only new rows were asked for, and this one is already stored."))
NOT_CARRIED = declare(
    "not-carried", SKIPPED, N_("Not in our catalogue"),
    N_("The shop does not carry “{name}”. Link it to a product, or add it."),
    (N_("Add them all"), Answer("add_new", True)))
UNKNOWN_LINK = declare(
    "unknown-link", HELD, N_("Linked to no product"),
    N_("The row is linked to {sku}, which is not in the catalogue."))
PRICE_JUMP = declare(
    "price-jump", NOTICE, N_("Price jump"),
    N_("{field} goes from {old} to {new}. Such a jump is often a misplaced decimal mark."))
SAME_SALE = declare(
    "same-sale", NOTICE, N_("Taken for a stored sale"),
    N_("A line exactly like this is stored for that day, so it is not added again."))
LOADED_BEFORE = declare(
    "loaded-before", HELD, N_("Loaded before in another form"),
    N_("This line of this file was loaded before. It has since been corrected or deleted, or is "
       "now cleaned in another way, so adding it could count it twice."),
    (N_("Add them all the same"), Answer("overlap", Overlap.ADD)))
NEWER_KEPT = declare(
    "newer-kept", NOTICE, N_("Newer value kept"),
    N_("{field} “{value}” is older than the stored one, which stays."))
REMOVED_SINCE = declare(
    "removed-since", SKIPPED, N_("Removed since"),
    N_("The row was deleted or given another code after this file's date, and stays so."))
MERGED = declare(
    "merged", SKIPPED, N_("Merged into another product"),
    N_("This is now part of {sku}, which has a line of its own. Its stock is added to that."))
TYPED_UNCLEAR = declare(
    "typed-unclear", HELD, N_("Typed number is unclear"),
    N_("“{value}” could have thousands or decimals. Type it with no thousands mark, or with "
       "other than three decimals."))
CODE_REUSED = declare(
    "code-reused", HELD, N_("Supplier's code has another name"),
    N_("This supplier's code was “{stored}”, which is nothing like “{name}”. Link it to the "
       "right product, or leave it out."),
    (N_("They are the same products"), Answer("allow_renames", True)))
OTHER_RETAILER = declare(
    "other-retailer", HELD, N_("Code of another retailer"),
    N_("This code is stored for a part from {stored}. Give the file's source, to keep them apart."),
    (N_("They are the same products"), Answer("allow_renames", True)))
SPEC_VOLTAGES = declare(
    "spec-voltages", NOTICE, N_("Several rated voltages"),
    N_("“{label}” is “{value}”, which is not one voltage, so it is not used."))
SKU_TAKEN = declare(
    "sku-taken", HELD, N_("Code in use"),
    N_("Another product has the code “{value}”. To make them one, merge them."))
BAD_EMAIL = declare(
    "bad-email", HELD, N_("Not an e-mail address"),
    N_("“{value}” is not one e-mail address. Write it like name@example.com."))
WHOLE_NAME = declare(
    "whole-name", NOTICE, N_("Whole name in one column"),
    N_("“{value}” is kept whole as the first name. The rule that splits a column can part it."))
EMAIL_TAKEN = declare(
    "email-taken", HELD, N_("E-mail address in use"),
    N_("Another customer has the address “{value}”."))
FILTERED = declare(
    "filtered", SKIPPED, N_("Left out by a filter"),
    N_("A rule leaves the row out: {rule}."))
LEFT_OUT = declare(
    "left-out", SKIPPED, N_("Left out by hand"),
    N_("The row was left out by hand."))
NO_RATE = declare(
    "no-rate", HELD, N_("No exchange rate"),
    N_("{field} is in {currency}, and no rate was given to convert it."))
BAD_PACK = declare(
    "bad-pack", HELD, N_("Unclear pack size"),
    N_("“{size}” is not a number of units per pack."))
ESTIMATED = declare(
    "estimated", NOTICE, N_("Estimated price"),
    N_("The product has no price, and gets an estimate of {price}, marked as such."))
NO_ESTIMATE = declare(
    "no-estimate", NOTICE, N_("No estimate possible"),
    N_("There is nothing to estimate the price from, or its category has several currencies."))
NOT_TRANSLATED = declare(
    "not-translated", NOTICE, N_("Not translated"),
    N_("{field} is left as it was: {reason}"))
CHECK_FAILED = declare(
    "check-failed", HELD, N_("Fails a check"),
    N_("{field} “{value}” fails the check: {rule}."))
CHECK_WARNING = declare(
    "check-warning", NOTICE, N_("Fails a check"),
    N_("{field} “{value}” fails the check: {rule}."))
SPEC_NO_UNIT = declare(
    "spec-no-unit", NOTICE, N_("Spec with no unit"),
    N_("“{label}: {value}” has no unit, so {field} stays empty. Give the label's unit."))
SPEC_WRONG_UNIT = declare(
    "spec-wrong-unit", NOTICE, N_("Spec in the wrong kind of unit"),
    N_("“{label}: {value}” is not in a unit of {field}, which stays empty."))
SPEC_UNREADABLE = declare(
    "spec-unreadable", NOTICE, N_("Unreadable spec"),
    N_("“{label}: {value}” could not be read as {field}, and stays raw."))
SPEC_UNCLEAR = declare(
    "spec-unclear", NOTICE, N_("Spec with an unclear decimal mark"),
    N_("“{label}: {value}” can be read two ways, so {field} stays empty."),
    *MIXED_DECIMALS.remedies)
SPEC_CONFLICT = declare(
    "spec-conflict", NOTICE, N_("Specs that disagree"),
    N_("“{label}: {value}” disagrees with another spec, so {field} stays empty."))
SPEC_OTHER_VOLTAGE = declare(
    "spec-other-voltage", NOTICE, N_("Spec at another voltage"),
    N_("“{label}: {value}” is not known to be at the part's voltage, so {field} stays empty."))
SPEC_RANGE = declare(
    "spec-range", NOTICE, N_("Spec given as a range"),
    N_("“{label}: {value}” is a range, so {field} is its middle."))
SPECS_BROKEN = declare(
    "specs-broken", NOTICE, N_("Specs that are not JSON"),
    N_("The specs “{value}” are not a JSON object, and are only kept as text."))
FEWER_ROWS = declare(
    "fewer-rows", NOTICE, N_("Far fewer rows than last time"),
    N_("Source “{source}”: {count} rows, against {last} last time. The file may be cut short."))
# fmt: on


_AMOUNTS = {"old", "new", "expected", "price", "ours", "theirs"}
"""The details that may hold money."""


@dataclass(frozen=True)
class Problem:
    code: str
    line: int
    field: str | None
    value: str
    details: Mapping[str, str]

    @property
    def cause(self) -> Cause:
        return CAUSES[self.code]

    def message(self, kind: Schema) -> str:
        label = kind[self.field].label if self.field else _("The row")
        details = {name: shorten(text, 160) for name, text in self.details.items()}
        for name in details.keys() & _AMOUNTS:
            if re.fullmatch(r"-?\d+\.\d\d", details[name]):
                details[name] = display.money(Decimal(details[name]))
        return str(Message(self.cause.template, field=label, value=shorten(self.value), **details))

    def describe(self, kind: Schema) -> str:
        """The message with its place, for a log or a terminal."""
        place = self.details.get(ITEM) or _("Line {line}").format(line=self.line)
        return f"{place} ({_(SEVERITY_TITLES[self.cause.severity]).lower()}): {self.message(kind)}"

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "details": dict(self.details)}
