"""Which locale the user has."""

import os
import re
from functools import cache

import babel

from huellitas_desktop.base.i18n import chosen_language, language

_USUAL_REGION = {"en": "en_US", "es": "es_AR"}


def locale() -> babel.Locale:
    """The system's, unless another language was asked for."""
    return _locale(system_locale(), chosen_language() and language())


@cache
def system_locale() -> str:
    """Not by `LANGUAGE`, which names languages rather than formats."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_NUMERIC", "LANG"))
    return re.split("[.@]", next(filter(None, names), ""))[0]


@cache
def _locale(system: str, asked: str | None) -> babel.Locale:
    if asked and not system.startswith(asked):
        system = _USUAL_REGION[asked]
    try:
        return babel.Locale.parse(system)
    except (ValueError, babel.UnknownLocaleError):
        return babel.Locale("en", "US")
