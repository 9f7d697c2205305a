"""How a file becomes customers."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.profile import ImportProfile, Need
from huellitas_desktop.importing.rules.text.proper_names import ProperNames
from huellitas_desktop.shop.customers.customers import CUSTOMERS
from huellitas_desktop.shop.customers.emails import Emails
from huellitas_desktop.shop.customers.whole_names import WholeNames

CUSTOMERS_PROFILE = ImportProfile(
    CUSTOMERS,
    vocabularies=("customers",),
    needs=(Need(N_("an e-mail address"), (("email",),)),),
    usual_rules=(ProperNames("first_name"), ProperNames("last_name")),
    rules=(Emails(), WholeNames()),
)
