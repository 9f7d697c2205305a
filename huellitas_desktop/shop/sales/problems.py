"""What can be wrong with a sale line."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.problem import HELD, NOTICE, declare

# fmt: off
MISSING_AMOUNT = declare(
    "missing-amount", HELD, N_("No amount"),
    N_("The row has neither a total, nor a quantity and a price."))
SAME_SALE = declare(
    "same-sale", NOTICE, N_("Taken for a stored sale"),
    N_("A line exactly like this is stored for that day, so it is not added again."))
NOT_A_TIME = declare(
    "not-a-time", NOTICE, N_("Not a time"),
    N_("{field} “{value}” is not a time of day, and is left empty."))
# fmt: on
