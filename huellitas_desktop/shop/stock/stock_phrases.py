"""Stock given as a sentence."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.rules.text.text_rule import TextRule
from huellitas_desktop.values.text import fold


@dataclass(frozen=True)
class StockPhrases(TextRule):
    name = "stock-phrases"
    title = N_("Read stock phrases")
    kinds = ("products",)
    template = N_("Read phrases such as “Only 3 left” in {field}")

    def rewrite(self, text: str) -> str:
        phrases, plain = vocabulary("values"), " ".join(fold(text).split())
        for group, meaning in (("stock_left", r"\1"), ("stock_none", "0"), ("stock_unknown", "")):
            for phrase in phrases[group]:
                if found := re.fullmatch(phrase, plain):
                    return found.expand(meaning)
        return text
