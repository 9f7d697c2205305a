"""What can be wrong with a customer's row."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.problem import HELD, NOTICE, declare

# fmt: off
BAD_EMAIL = declare(
    "bad-email", HELD, N_("Not an e-mail address"),
    N_("“{value}” is not one e-mail address. Write it like name@example.com."))
WHOLE_NAME = declare(
    "whole-name", NOTICE, N_("Whole name in one column"),
    N_("“{value}” is kept whole as the first name. The rule that splits a column can part it."))
# fmt: on
