"""Whether two names may be one product's."""

from rapidfuzz import fuzz

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.values.text import words


def related(one: str, other: str) -> bool:
    """They share a word that matters, allowing for abbreviation and misspelling."""
    first, second = words(one), words(other)
    if fuzz.ratio("".join(first), "".join(second)) >= 80:
        return True
    fillers = vocabulary("values")["name_fillers"]
    first, second = (
        [word for word in name if len(word) > 2 and not word[0].isdigit() and word not in fillers]
        or name
        for name in (first, second)
    )
    return any(
        a.startswith(b) or b.startswith(a) or fuzz.ratio(a, b) > 80 for a in first for b in second
    )
