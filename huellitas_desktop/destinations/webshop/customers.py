"""Customers as the web shop's users, found by e-mail address."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from huellitas_desktop.core import publication
from huellitas_desktop.core.publication import Choices, Entry
from huellitas_desktop.destinations.webshop.fitting import ShopRow, fill
from huellitas_desktop.destinations.webshop.layout import Layout

_DETAILS = ("first_name", "last_name", "address", "phone", "segment")


def plan(
    customers: Sequence[Mapping[str, Any]],
    users: Mapping[int, ShopRow],
    layout: Layout,
    choices: Choices,
) -> Iterator[Entry]:
    by_email: dict[str, list[int]] = defaultdict(list)
    for row_id, user in users.items():
        by_email[(user["email"] or "").strip().lower()].append(row_id)
    for customer in customers:
        email, name = customer["email"], f"{customer['first_name']} {customer['last_name']}"
        entry, same = Entry("customers", email, name.strip()), by_email[email]
        if customer["generated"] and not choices.with_generated:
            entry.flag(publication.GENERATED)
        elif len(same) > 1:
            entry.flag(publication.SAME_NAME, "email", email)
        else:
            entry.row_id = same[0] if same else None
            names = _DETAILS if same else ("email", *_DETAILS)
            values = {name: customer[name] for name in names}
            if same and users[same[0]].get("last_name") and not customer["last_name"]:
                del values["first_name"]  # ours may be the whole name
            fill(entry, values, users[same[0]] if same else None, layout, choices.shorten)
        yield entry
