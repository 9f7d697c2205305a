"""What can be wrong with an order line or a sale line."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.problem import NOTICE, declare

# fmt: off
TOTAL_DIFFERS = declare(
    "total-differs", NOTICE, N_("Total is not quantity × price"),
    N_("The total “{value}” is kept, though quantity × price is {expected}."))
NOT_THAT_PRODUCT = declare(
    "not-that-product", NOTICE, N_("Code of another product"),
    N_("The code is that of “{stored}”, which “{name}” is not, so the line moves no stock. "
       "Link it to its product."))
WHICH_PRODUCT = declare(
    "which-product", NOTICE, N_("Fits several products"),
    N_("The line fits several products ({sku}), so it moves no stock. Link it to one."))
BARE_CODE = declare(
    "bare-code", NOTICE, N_("Supplier's code taken for ours"),
    N_("The line has no name, so its code is taken for that of “{stored}”. If it is the "
       "supplier's own code, link it."),
    needs_a_look=True)
# fmt: on
