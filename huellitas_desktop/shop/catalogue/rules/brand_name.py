"""Brands as marketplaces word them."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.rules.text.text_rule import TextRule

_WORDING = re.compile(
    r"(?:brand|marca) ?:\s*(.*)|visit the (.+) store|visita la (?:tienda|store) de (.+)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class BrandName(TextRule):
    name = "brand-name"
    title = N_("Keep just the brand's name")
    kinds = ("products",)
    template = N_("Keep just the name in {field}")

    def rewrite(self, text: str) -> str:
        found = _WORDING.fullmatch(text)
        return "".join(found.groups("")).strip() if found else text
