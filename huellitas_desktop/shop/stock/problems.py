"""What can be wrong with a count, or with the stock that a line moves."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.problem import NOTICE, declare

NO_STORE_NAMED = declare(
    "no-store",
    NOTICE,
    N_("No store"),
    N_("Each store has its own stock and the line names none, so it moves none of theirs."),
    needs_a_look=True,
)
LOOSE_ALONE = declare(
    "loose-alone",
    NOTICE,
    N_("Loose goods counted without their bag"),
    N_("It takes its stock from its bag, which was not counted with it, so the stock stays."),
    needs_a_look=True,
)
MOVED_SINCE_SCAN = declare(
    "moved-since-scan",
    NOTICE,
    N_("Moved since it was scanned"),
    N_("The stock of “{value}” has moved since it was scanned. What came later adds to the count."),
)
NEWER_COUNT = declare(
    "newer-count",
    NOTICE,
    N_("Counted again since"),
    N_("“{value}” has been counted again since it was scanned, and that count stays."),
)
