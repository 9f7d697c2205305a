"""What can be wrong with the stock that a line moves."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.problem import NOTICE, declare

NO_STORE_NAMED = declare(
    "no-store",
    NOTICE,
    N_("No store"),
    N_("Each store has its own stock and the line names none, so it moves none of theirs."),
    needs_a_look=True,
)
