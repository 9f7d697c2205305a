"""A column's letters, as a spreadsheet has them."""


def column_letters(column: int) -> str:
    """From 1."""
    rest, last = divmod(column - 1, 26)
    return (column_letters(rest) if rest > 0 else "") + chr(ord("A") + last)


def column_number(letters: str) -> int:
    """From 1."""
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters)))
