"""Extra spaces, and marks around a value."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rules.text.text_rule import TextRule


@dataclass(frozen=True)
class Trim(TextRule):
    name = "trim"
    title = N_("Trim spaces and marks")
    template = N_("Trim {field}")
    characters: str = option(N_("Also take these off both ends"), Input.TEXT, optional=True)

    def rewrite(self, text: str) -> str:
        return " ".join(text.split()).strip(self.characters + " ")
