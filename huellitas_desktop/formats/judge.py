"""How a reader asks which of its rows is the header, without knowing any kind."""

from collections.abc import Callable, Sequence

Judge = Callable[[Sequence[str]], int]
"""Says how many of a row's cells are known headers."""
