"""The currencies that a shop can choose from."""

import babel.numbers

from huellitas_desktop.ui.widgets.pieces import Picker
from huellitas_desktop.values import display
from huellitas_desktop.values.currency import currency_codes


def offer_currencies(picker: Picker, current: str) -> None:
    picker.offer(
        [
            (f"{code} · {babel.numbers.get_currency_name(code, locale=display.locale())}", code)
            for code in sorted({*currency_codes(), current})
        ],
        current,
    )
