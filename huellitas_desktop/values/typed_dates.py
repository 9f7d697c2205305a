"""Days typed into a box, where the user's locale says which figure is the month."""

import datetime

from huellitas_desktop.values import display
from huellitas_desktop.values.dates import read_date


def typed_day(text: str, today: datetime.date) -> datetime.date | None:
    """With no year, it is this year's."""
    pattern, text = display.locale().date_formats["short"].pattern, text.strip()
    mark = next((one for one in "/-." if one in text), " ")
    for whole in (text, f"{text}{mark}{today.year}"):
        day_first, month_first = read_date(whole)
        usual = month_first if pattern.find("M") < pattern.find("d") else day_first
        if found := usual or day_first or month_first:
            return datetime.date.fromisoformat(found)
    return None
