"""Lists of pictures."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.rules.text.text_rule import TextRule

# An address may itself hold a comma or a tilde, so those only separate after a whole address.
_BETWEEN = re.compile(
    r"\s*[|\n]\s*|[\s,;~]+(?=https?://)|(?<=\.jpg|\.png|\.gif|jpeg|webp)\s*[,;~]\s*", re.IGNORECASE
)
_IN_A_LIST = re.compile(r"""\[\s*(["'])(.*?)\1|\[\s*\{.*?"(?:src|url)": (")(.*?)\3""")


@dataclass(frozen=True)
class FirstImage(TextRule):
    name = "first-image"
    title = N_("Keep the first picture of a list")
    kinds = ("products",)
    template = N_("Keep the first of a list in {field}")

    def rewrite(self, text: str) -> str:
        if found := _IN_A_LIST.match(text):
            return (found[2] or found[4] or "").strip()
        return "" if text == "[]" else next(filter(None, _BETWEEN.split(text)), "")
