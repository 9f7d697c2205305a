"""Everything that can be wrong with a row, by stable code."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from huellitas_desktop.core.i18n import N_, Message, _
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.recipe import Answer, Repeats
from huellitas_desktop.core.text import shorten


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


def _cause(
    code: str, severity: Severity, title: str, template: str, *remedies: tuple[str, Answer]
) -> Cause:
    CAUSES[code] = Cause(code, severity, title, template, remedies)
    return CAUSES[code]


HELD, SKIPPED, NOTICE = Severity.HELD, Severity.SKIPPED, Severity.NOTICE
_KEEP_LINES = (N_("Treat such lines as rows"), Answer("keep_all_lines", True))

# fmt: off
TOO_MANY_CELLS = _cause(
    "too-many-cells", HELD, N_("More cells than headers"),
    N_("The line has more cells than there are headers, so its values may be in the wrong columns. "
       "Look for a separator inside a value."))
OTHER_TABLE = _cause(
    "other-table", HELD, N_("Part of another table"),
    N_("Another table, with other columns, starts on line {start}. Import it on its own."),
    _KEEP_LINES)
ABOVE_HEADER = _cause(
    "above-header", HELD, N_("Row above the header"),
    N_("The line looks like a row, but is above the header. Move the header to the top."))
SHORT_LINE = _cause(
    "short-line", NOTICE, N_("Fewer cells than headers"),
    N_("The line ends before its last columns, which were taken as empty."))
TOTALS_LINE = _cause(
    "totals-line", SKIPPED, N_("Totals line"),
    N_("This line adds up other lines."), _KEEP_LINES)
SECTION_LINE = _cause(
    "section-line", SKIPPED, N_("Section title or note"),
    N_("“{value}” stands alone on its line, like a section title or a note."), _KEEP_LINES)
IMAGE_ONLY = _cause(
    "image-only", SKIPPED, N_("Image-only row"),
    N_("The row only adds a picture to a product."))
PARENT_ROW = _cause(
    "parent-row", SKIPPED, N_("Parent of variants"),
    N_("The row only groups its variants, which are loaded with its name."))
CELL_ERROR = _cause(
    "cell-error", HELD, N_("Spreadsheet error"),
    N_("{field} shows the spreadsheet error {value}. Repair the formula or type the value."))
UNSAVED_FORMULA = _cause(
    "unsaved-formula", HELD, N_("Formula with no saved value"),
    N_("{field} is a formula with no saved value. Open the file in a spreadsheet and save it."))
LOST_DIGITS = _cause(
    "lost-digits", HELD, N_("Code that lost its digits"),
    N_("{field} “{value}” has lost digits to a spreadsheet. "
       "Format the column as text and enter the code again."))
PLACEHOLDER = _cause(
    "placeholder", NOTICE, N_("Word that may mean empty"),
    N_("{field} “{value}” is kept as text, though it may mean that there is no value."))
GARBLED = _cause(
    "garbled", NOTICE, N_("Garbled letters"),
    N_("{field} “{value}” has garbled letters. Try another encoding, or correct the file."))
NOT_A_NUMBER = _cause(
    "not-a-number", HELD, N_("Not a number"),
    N_("{field} “{value}” is not a number. Type it in figures, or leave it empty."))
NUMBER_TOO_LARGE = _cause(
    "number-too-large", HELD, N_("Number too large"),
    N_("{field} “{value}” is too large to be real. Check that it is not a code."))
MIXED_DECIMALS = _cause(
    "mixed-decimals", HELD, N_("Unclear decimal mark"),
    N_("{field} “{value}” can be read two ways, and its column uses both decimal marks. "
       "Type it with two decimals."),
    (N_("Read these with a decimal comma"), Answer("decimal", ",")),
    (N_("Read these with a decimal point"), Answer("decimal", ".")))
ROUNDED = _cause(
    "rounded", NOTICE, N_("Rounded"),
    N_("{field} “{value}” has more decimals than are stored, and was rounded."))
NOT_A_DATE = _cause(
    "not-a-date", HELD, N_("Not a date"),
    N_("{field} “{value}” is not a date. Type it as year-month-day, such as 2025-03-31."))
SERIAL_DATE = _cause(
    "serial-date", HELD, N_("Date saved as a number"),
    N_("{field} “{value}” looks like a spreadsheet's day count. "
       "Format the column as dates and save the file again."))
WRONG_DATE_ORDER = _cause(
    "wrong-date-order", HELD, N_("Day and month the other way round"),
    N_("{field} “{value}” does not fit the order of day and month used for its column."))
SWAPPED_DATE = _cause(
    "swapped-date", NOTICE, N_("Day and month may be swapped"),
    N_("In {field}, only days up to the 12th are real dates and the rest are text: "
       "a spreadsheet may have swapped day and month in “{value}”."))
NOT_YES_OR_NO = _cause(
    "not-yes-or-no", HELD, N_("Not yes or no"),
    N_("{field} “{value}” is neither yes nor no."))
UNKNOWN_CURRENCY = _cause(
    "unknown-currency", HELD, N_("Unknown currency"),
    N_("“{value}” does not say which currency it is. Use a code such as ARS or USD."))
TWO_CURRENCIES = _cause(
    "two-currencies", HELD, N_("Two currencies in one row"),
    N_("{field} “{value}” is in {found}, but the row is in {expected}."))
STORED_CURRENCY = _cause(
    "stored-currency", HELD, N_("Stored in another currency"),
    N_("This is stored in {stored}, and {field} “{value}” would be in {new}. "
       "Give the file a currency, and every amount of the row."))
MISSING = _cause(
    "missing", HELD, N_("Missing value"),
    N_("{field} is empty, and the row cannot be loaded without it."))
MISSING_ITEM = _cause(
    "missing-item", HELD, N_("No item"),
    N_("The row has neither a code nor a name."))
MISSING_DOCUMENT = _cause(
    "missing-document", HELD, N_("No order or delivery note"),
    N_("The row has neither an order number nor a delivery note."))
MISSING_AMOUNT = _cause(
    "missing-amount", HELD, N_("No amount"),
    N_("The row has neither a total, nor a quantity and a price."))
UNDATED = _cause(
    "undated", NOTICE, N_("Sale with no date"),
    N_("The sale has no date, so it belongs to no day."))
NEGATIVE_PRICE = _cause(
    "negative-price", HELD, N_("Negative price"),
    N_("{field} “{value}” is negative."))
ZERO_PRICE = _cause(
    "zero-price", NOTICE, N_("Price of zero"),
    N_("{field} is 0, which is taken as no price."))
TOTAL_DIFFERS = _cause(
    "total-differs", NOTICE, N_("Total is not quantity × price"),
    N_("The total “{value}” is kept, though quantity × price is {expected}."))
SHIPPED_BEFORE_ORDER = _cause(
    "shipped-before-order", HELD, N_("Shipped before it was ordered"),
    N_("The shipment on {shipped} comes before the order on {ordered}."))
NEW_SKU = _cause(
    "new-sku", NOTICE, N_("New code given"),
    N_("The product has no code, so it gets {sku}."))
FOUND_BY_BARCODE = _cause(
    "found-by-barcode", NOTICE, N_("Found by its barcode"),
    N_("The barcode belongs to the stored product {sku}, which keeps its code."))
SEVERAL_PRODUCTS = _cause(
    "several-products", HELD, N_("Fits several products"),
    N_("The row fits several stored products ({skus}). Add its code."))
UNRELATED_NAME = _cause(
    "unrelated-name", HELD, N_("Code belongs to another product"),
    N_("This code is stored as “{stored}”, which is nothing like “{name}”. "
       "Give the product a code of its own."),
    (N_("They are the same products"), Answer("allow_renames", True)))
DUPLICATE = _cause(
    "duplicate", Severity.DUPLICATE, N_("Exact repeat"),
    N_("The row repeats line {other}, and is loaded once."))
CONFLICT = _cause(
    "conflict", HELD, N_("Repeated with different values"),
    N_("Line {other} is the same item with different values. Choose which one is right."),
    (N_("Keep the first of each"), Answer("repeats", Repeats.FIRST)),
    (N_("Keep the last of each"), Answer("repeats", Repeats.LAST)))
REPEAT_DROPPED = _cause(
    "repeat-dropped", SKIPPED, N_("Repeat left out"),
    N_("Line {other} is the same item, and is the one kept."))
TWICE_ON_TICKET = _cause(
    "twice-on-ticket", NOTICE, N_("Same line twice on one ticket or order"),
    N_("The row is the same as line {other}. Both are kept."))
NOT_STORED = _cause(
    "not-stored", HELD, N_("Not stored yet"),
    N_("Only updates were asked for, and this row is not stored yet."))
ALREADY_STORED = _cause(
    "already-stored", SKIPPED, N_("Already stored"),
    N_("Only new rows were asked for, and this one is already stored."))
# fmt: on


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

    def message(self, kind: Kind) -> str:
        label = kind[self.field].label if self.field else _("The row")
        details = {name: shorten(text) for name, text in self.details.items()}
        return str(Message(self.cause.template, field=label, value=shorten(self.value), **details))

    def describe(self, kind: Kind) -> str:
        """The message with its place, for a log or a terminal."""
        severity = _(SEVERITY_TITLES[self.cause.severity])
        return _("Line {line} ({severity}): {message}").format(
            line=self.line, severity=severity.lower(), message=self.message(kind)
        )

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "details": dict(self.details)}
