"""Keeps text from running as a formula when a CSV export is opened in a spreadsheet."""

from huellitas_desktop.values.columns import Column, replaced

# Text that already starts with apostrophes gets one more, so that taking one off is exact.
_RISKY = r"('*[-=+@\t\r＝＋－＠])"


def guard(text: Column) -> Column:
    return replaced(text, f"^{_RISKY}", r"'\1")


def unguard(text: Column) -> Column:
    return replaced(text, f"^'{_RISKY}", r"\1")
