"""Customers as the web shop's users, found by e-mail address."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from huellitas_desktop.publishing.webshop import problems
from huellitas_desktop.publishing.webshop.fitting import Base, ShopRow, fill
from huellitas_desktop.publishing.webshop.layout import CUSTOMER_ROLE, ROLE, Layout
from huellitas_desktop.publishing.webshop.publication import Choices, Entry
from huellitas_desktop.store.records.published import Sent

_DETAILS = ("first_name", "last_name", "address", "phone", "segment")


def plan(
    customers: Sequence[Mapping[str, Any]],
    users: Mapping[int, ShopRow],
    memory: Mapping[str, Sent],
    earlier: Callable[[str], Mapping[str, Any] | None],
    layout: Layout,
    choices: Choices,
) -> Iterator[Entry]:
    """`earlier` gives a customer as at the last publication, for one that is not in `memory`."""
    by_email: dict[str, list[int]] = defaultdict(list)
    for row_id, user in users.items():
        by_email[(user["email"] or "").strip().lower()].append(row_id)
    for customer in customers:
        email, name = customer["email"], f"{customer['first_name']} {customer['last_name']}"
        entry, same = Entry("customers", email, name.strip()), by_email[email]
        values = {name: customer[name] for name in _DETAILS}
        if customer["generated"] and not choices.with_generated:
            entry.flag(problems.GENERATED)
        elif len(same) > 1:
            entry.flag(problems.SAME_NAME, "email", email)
        elif not same and email in memory and users and not choices.revert_edits:
            entry.flag(problems.DELETED_THERE)
        elif not same:
            fill(entry, {"email": email, **values}, None, None, layout, choices)
        elif (user := users[same[0]])[ROLE] != CUSTOMER_ROLE:
            entry.flag(problems.STAFF)
        else:
            entry.row_id = same[0]
            if user.get("last_name") and not customer["last_name"]:
                del values["first_name"]  # ours may be the whole name
            base = Base(memory[email]) if email in memory else Base(earlier(email) or {}, False)
            fill(entry, values, user, base, layout, choices)
        yield entry


def remember(memory: Mapping[str, Sent], entries: Sequence[Entry]) -> dict[str, Sent]:
    """The memory as it is once the entries are written."""
    return {**memory, **{entry.key: entry.sent for entry in entries if not entry.is_left_out}}
