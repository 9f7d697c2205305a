"""Translation of everything that people read."""

import gettext
import os
from functools import cache

from huellitas_desktop.core.resources import RESOURCES

DOMAIN = "huellitas"
LOCALES = RESOURCES / "locale"


def chosen_language() -> str | None:
    """The language asked for, or None to follow the system."""
    return os.environ.get("HUELLITAS_LANG") or None


@cache
def catalogue() -> gettext.NullTranslations:
    language = chosen_language()
    return gettext.translation(DOMAIN, LOCALES, [language] if language else None, fallback=True)


def _(text: str) -> str:
    return catalogue().gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue().ngettext(one, many, count)


def N_(text: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Marks text for the catalogue; it is translated later, when shown."""
    return text


class Message:
    """A sentence and its values, put into the user's language only when shown."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return _(self.template).format(**self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"
