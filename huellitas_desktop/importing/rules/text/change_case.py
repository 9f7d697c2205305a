"""Capitals and small letters."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rules.text.text_rule import TextRule

_CASES = {
    "sentence": N_("Sentence case"),
    "title": N_("Capitalised Words"),
    "upper": N_("UPPER CASE"),
    "lower": N_("lower case"),
}


@dataclass(frozen=True)
class ChangeCase(TextRule):
    name = "change-case"
    title = N_("Change case")
    template = N_("{case} on {field}")
    case: str = option(N_("To"), Input.CHOICE, choices=_CASES)

    def rewrite(self, text: str) -> str:
        if self.case == "title":  # str.title would write 5Kg and Cat'S
            return re.sub(r"(?<![\w'’])\w", lambda found: found[0].upper(), text.lower())
        return {"upper": text.upper, "lower": text.lower, "sentence": text.capitalize}[self.case]()
