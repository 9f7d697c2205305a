"""Text in front of a value."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rules.text.text_rule import TextRule
from huellitas_desktop.values.field_type import FieldType


@dataclass(frozen=True)
class StripPrefix(TextRule):
    name = "strip-prefix"
    title = N_("Take off a prefix")
    template = N_("Take “{prefix}” off the start of {field}")
    prefix: str = option(N_("Prefix"), Input.TEXT)

    def rewrite(self, text: str) -> str:
        return re.sub(f"^{re.escape(self.prefix)}", "", text, flags=re.IGNORECASE)


@dataclass(frozen=True)
class PrefixCodes(TextRule):
    name = "prefix-codes"
    title = N_("Put a prefix on codes")
    template = N_("Put “{prefix}” in front of {field}")
    field: str = option(N_("Column"), Input.FIELD, "sku", types=(FieldType.CODE,))
    prefix: str = option(N_("Prefix"), Input.TEXT)

    def rewrite(self, text: str) -> str:
        # Always, even on a code that starts so: otherwise 1 and K1 would both become K1.
        return self.prefix + text
