"""Knows an export of held rows, which can be put right and imported again."""

from collections.abc import Sequence

from huellitas_desktop.base.i18n import LANGUAGES, N_, catalogue

HELD_HEADERS = (N_("Line"), N_("Reason"))
"""The columns that an export of held rows adds to the file's own."""


def is_held_export(headers: Sequence[str]) -> bool:
    forms = (tuple(map(catalogue(code).gettext, HELD_HEADERS)) for code in LANGUAGES)
    return tuple(headers[-2:]) in forms
