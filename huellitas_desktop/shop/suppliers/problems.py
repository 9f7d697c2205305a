"""What can be wrong with a row of a supplier's list."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.problem import HELD, NOTICE, declare

# fmt: off
OTHER_SUPPLIER = declare(
    "other-supplier", NOTICE, N_("Bought from another supplier"),
    N_("This offer is kept, but the product's cost stays that of its own supplier, {supplier}."))
BAD_PACK = declare(
    "bad-pack", HELD, N_("Unclear pack size"),
    N_("“{size}” is not a number of units per pack."))
# fmt: on
