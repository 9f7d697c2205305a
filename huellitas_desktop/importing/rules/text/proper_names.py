"""People's names typed all in one case."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.rules.text.text_rule import TextRule


@dataclass(frozen=True)
class ProperNames(TextRule):
    name = "proper-names"
    title = N_("Proper case for people's names")
    template = N_("Proper case on {field}")

    def rewrite(self, text: str) -> str:
        if not (text.isupper() or text.islower()):
            return text
        particles = vocabulary("values")["name_particles"]
        parts = text.lower().split(" ")
        return " ".join(
            part if 0 < at < len(parts) - 1 and part in particles else _capitalised(part, at)
            for at, part in enumerate(parts)
        )


def _capitalised(word: str, position: int) -> str:
    if position and word in ("ii", "iii", "iv"):
        return word.upper()
    return re.sub(r"\bMc(\w)", lambda found: f"Mc{found[1].upper()}", word.title())
