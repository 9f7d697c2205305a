"""How sure it is which product a line is."""

from enum import StrEnum


class Certainty(StrEnum):
    LINKED = "linked"
    """It was found with no proposal."""
    SURE = "sure"
    LIKELY = "likely"
    NONE = "none"
