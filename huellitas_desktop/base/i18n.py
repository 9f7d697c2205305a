"""Translation of everything that people read."""

import gettext
import json
import os
from contextlib import suppress
from functools import cache

from huellitas_desktop.base.home import home_folder, settings_path
from huellitas_desktop.base.resources import RESOURCES

DOMAIN = "huellitas"
LOCALES = RESOURCES / "locale"


LANGUAGES = {"es": "Español", "en": "English"}
"""Each as its own speakers call it."""


@cache
def chosen_language() -> str | None:
    """The language asked for, or None to follow the system."""
    saved = None
    # Read here, since help texts are translated before any service runs. One reports a bad file.
    with suppress(OSError, ValueError, AttributeError):
        saved = json.loads(settings_path(home_folder()).read_bytes()).get("language")
    return os.environ.get("HUELLITAS_LANG") or saved or None


@cache
def language() -> str:
    """The one in use: of those wanted, the first that we speak."""
    system = (os.environ.get(name, "") for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = (chosen_language() or next(filter(None, system), "")).split(":")
    return next((one[:2].lower() for one in wanted if one[:2].lower() in LANGUAGES), "en")


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [code], fallback=True)


def reconsider_language() -> None:
    chosen_language.cache_clear()
    language.cache_clear()


def _(text: str) -> str:
    return catalogue(language()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue(language()).ngettext(one, many, count)


def pgettext(context: str, text: str) -> str:
    """For one English text that other languages must say in two ways."""
    return catalogue(language()).pgettext(context, text)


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
