"""Plain find and replace."""

import re
from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.options import Input, option
from huellitas_desktop.importing.rules.text.text_rule import TextRule


@dataclass(frozen=True)
class FindReplace(TextRule):
    name = "find-replace"
    title = N_("Find and replace")
    template = N_("Replace “{find}” with “{replacement}” in {field}")
    find: str = option(N_("Find"), Input.TEXT)
    replacement: str = option(N_("Replace with"), Input.TEXT, optional=True)
    whole_words: bool = option(N_("Whole words only"), Input.SWITCH)
    match_case: bool = option(N_("Match case"), Input.SWITCH)

    def rewrite(self, text: str) -> str:
        pattern = re.escape(self.find)
        if self.whole_words:
            pattern = rf"(?<!\w){pattern}(?!\w)"
        flags = re.NOFLAG if self.match_case else re.IGNORECASE
        return re.sub(pattern, lambda _found: self.replacement, text, flags=flags)
