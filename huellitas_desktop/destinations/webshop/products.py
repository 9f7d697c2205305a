"""Which of the web shop's rows each product is, and what changes in it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from huellitas_desktop.core import publication
from huellitas_desktop.core.names import related
from huellitas_desktop.core.plan import Outcome
from huellitas_desktop.core.publication import Choices, Entry, Remembered
from huellitas_desktop.core.text import fold, tidy
from huellitas_desktop.destinations.webshop.fitting import ShopRow, cut, fill
from huellitas_desktop.destinations.webshop.layout import Layout

Product = Mapping[str, Any]
_NO_CATEGORY = "General"
_PLAIN = ("price", "image", "min_stock", "brand", "description")


@dataclass
class Catalogue:
    """Plans our products against the web shop's."""

    layout: Layout
    rows: Mapping[int, ShopRow]
    categories: Sequence[str]
    memory: Mapping[str, Remembered]
    elsewhere: Sequence[tuple[str, Remembered]]
    """As remembered under other addresses, which may be this same shop's."""
    choices: Choices
    currency: str

    def plan(self, products: Sequence[Product]) -> list[Entry]:
        ours = {product["sku"]: product for product in products}
        entries = {sku: Entry("products", sku, _full_name(one)) for sku, one in ours.items()}
        self._recall(entries)
        self._adopt(entries, ours)
        spellings = {fold(name): name for name in reversed(self.categories)}
        for sku, entry in entries.items():
            self._fill(entry, ours[sku], spellings)
        added = [entry for entry in entries.values() if entry.outcome is Outcome.ADDED]
        called = Counter(
            [*(row["name"] for row in self.rows.values()), *(e.values["name"] for e in added)]
        )
        for entry in added:
            if called[entry.values["name"]] > 1:
                entry.flag(publication.NAMESAKE, "name", entry.values["name"])
        claimed = {entry.row_id for entry in entries.values()}
        return [*entries.values(), *self._gone(ours, claimed)]

    def remember(
        self, entries: Sequence[Entry], new_ids: Mapping[str, int]
    ) -> dict[str, Remembered]:
        """The memory as it is once the entries are written."""
        found, by_row = {}, {one.row_id: one for one in self.memory.values()}
        for entry in entries:
            if (row_id := new_ids.get(entry.key, entry.row_id)) is None:
                continue
            fresh = Remembered(row_id, "", added=entry.row_id is None)
            before = fresh if fresh.added else by_row.get(row_id, fresh)
            written = {} if entry.is_left_out else entry.values
            name = written.get("name") or self.rows[row_id]["name"]
            withdrawn = not written.get("active", not before.withdrawn)
            found[entry.key] = replace(before, name=name, withdrawn=withdrawn)
        claimed = {one.row_id for one in found.values()}
        kept = {sku: one for sku, one in self.memory.items() if one.row_id not in claimed}
        return kept | found

    def _recall(self, entries: Mapping[str, Entry]) -> None:
        theirs = {row["name"] for row in self.rows.values()}
        ours = {entry.name for entry in entries.values()} | {
            one.name for one in self.memory.values()
        }
        for sku, known in self.memory.items():
            if (entry := entries.get(sku)) and (row := self.rows.get(known.row_id)):
                name = row["name"] or ""
                if name in (known.name, entry.name):
                    entry.row_id = known.row_id
                elif known.name in theirs:
                    continue  # the table was filled again, under other ids
                elif self.choices.renamed == "same" or (
                    name not in ours and related(name, known.name)
                ):
                    entry.row_id = known.row_id
                elif self.choices.renamed is None:
                    entry.flag(publication.RENAMED, "name", name)
        claimed = {entry.row_id for entry in entries.values()}
        for sku, known in self.elsewhere:
            entry, row = entries.get(sku), self.rows.get(known.row_id)
            if entry and row and row["name"] == known.name and known.row_id not in claimed:
                if entry.row_id is None and not entry.problems:
                    entry.row_id = known.row_id
                    claimed.add(known.row_id)

    def _adopt(self, entries: Mapping[str, Entry], ours: Mapping[str, Product]) -> None:
        """By exact name. Where a name is repeated on either side, brand or price must settle it."""
        claimed = {entry.row_id for entry in entries.values()}
        free: dict[str, list[int]] = defaultdict(list)
        for row_id, row in self.rows.items():
            if row_id not in claimed:
                free[tidy(row["name"] or "")].append(row_id)
        seeking: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries.values():
            if entry.row_id is None and not entry.problems:
                seeking[self._short_name(ours[entry.key])].append(entry)
        for name, everyone in seeking.items():
            rows = free[name]
            rivals = [entry for entry in everyone if ours[entry.key]["active"]] or everyone
            for mark in (_nothing, _brand, _brand_and_price):
                theirs, marks = (
                    [mark(self.rows[one]) for one in rows],
                    [mark(ours[e.key]) for e in rivals],
                )
                for entry, its in zip(rivals, marks, strict=True):
                    if theirs.count(its) == marks.count(its) == 1:
                        entry.row_id = rows[theirs.index(its)]
            unsettled = set(rows) - {entry.row_id for entry in rivals}
            for entry in rivals:
                if entry.row_id is not None:
                    entry.flag(publication.ADOPTED, "name", name)
                elif unsettled:
                    entry.flag(publication.SAME_NAME, "name", name)

    def _fill(self, entry: Entry, product: Product, spellings: dict[str, str]) -> None:
        theirs = None if entry.row_id is None else self.rows[entry.row_id]
        if theirs and not product["active"]:
            self._withdraw(entry, theirs)
            return
        if product["price"] is None:
            entry.flag(publication.NO_PRICE, "price")
        elif product["price_estimated"]:
            entry.flag(publication.ONLY_ESTIMATE, "price", product["price"])
        elif product["currency"] != self.currency:
            entry.flag(
                publication.OTHER_CURRENCY, "price", product["currency"], currency=self.currency
            )
        category = product["category"] or (
            "" if theirs and theirs.get("category") else _NO_CATEGORY
        )
        values = {"name": entry.name, **{name: product[name] for name in _PLAIN}}
        short, column = self._short_name(product), self.layout.column("products", "name")
        if theirs and theirs["name"] == short:
            values["name"] = short
        elif column and self.choices.shorten and short != entry.name:
            values["name"] = short
            entry.flag(publication.SHORTENED, "name", entry.name, most=column.length)
        values["category"] = spellings.setdefault(fold(category), category)
        if theirs is None or self.choices.with_stock:
            values["stock"] = product["stock"]
        if theirs is None or entry.row_id in self._withdrawn:  # what their staff withdrew stays so
            values["active"] = product["active"]
        fill(entry, values, theirs, self.layout, self.choices.shorten)
        if not product["active"] and (entry.outcome is Outcome.HELD or not self._has_active):
            if not any(problem.cause is publication.RENAMED for problem in entry.problems):
                entry.flag(publication.DISCONTINUED)

    def _short_name(self, product: Product) -> str:
        """As much as fits. The variant stays, since it is what tells sizes apart."""
        column, whole = self.layout.column("products", "name"), _full_name(product)
        ending = whole.removeprefix(product["name"])
        if column and column.length and len(whole) > column.length > 2 * len(ending):
            return f"{whole[: column.length - len(ending)].rstrip()}{ending}"
        return cut(whole, column)

    @cached_property
    def _withdrawn(self) -> set[int]:
        return {one.row_id for one in self.memory.values() if one.withdrawn}

    @property
    def _has_active(self) -> bool:
        return self.layout.column("products", "active") is not None

    def _withdraw(self, entry: Entry, theirs: ShopRow) -> None:
        fill(entry, {"active": False}, theirs, self.layout, shorten=False)
        if not self._has_active:
            entry.flag(publication.STILL_ON_SALE)

    def _gone(self, ours: Mapping[str, Product], claimed: set[int | None]) -> list[Entry]:
        """Those that were undone, deleted or merged. Only rows that we added are withdrawn."""
        entries = []
        for sku, known in self.memory.items():
            row = self.rows.get(known.row_id)
            if sku in ours or known.row_id in claimed or not row or row["name"] != known.name:
                continue
            if row.get("active", True):
                entries.append(entry := Entry("products", sku, known.name, known.row_id))
                if known.added and self._has_active:
                    self._withdraw(entry, row)
                entry.flag(publication.WITHDRAWN if entry.values else publication.STILL_ON_SALE)
        return entries


def _full_name(product: Product) -> str:
    return (
        f"{product['name']} ({product['variant']})" if product["variant"] else str(product["name"])
    )


def _nothing(_row: Product) -> object:
    return None


def _brand(row: Product) -> object:
    return fold(row.get("brand") or "")


def _brand_and_price(row: Product) -> object:
    return _brand(row), row["price"]
