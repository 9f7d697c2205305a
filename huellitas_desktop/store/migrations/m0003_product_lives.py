"""For the third migration: follows each product through its states, across new skus and merges."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import peewee as pw

from huellitas_desktop.store.database.bulk import insert_values
from huellitas_desktop.tables.keys import SEPARATOR, bounded_key, loose_name, plain_name

FIRST_LINE = 2
_PRODUCT = (
    "sku, name, variant, supplier, cost, cost_currency, stock, "
    "CAST(counted_on AS TEXT) AS counted_on"
)
Row = dict[str, Any]


class PastRun(NamedTuple):
    day: str
    supplier: str
    """Whose list it loaded."""
    edited: list[str]
    kept: int


class _Table:
    """A new table and its journal, filled in the order of the runs."""

    def __init__(self) -> None:
        self.rows: dict[str, Row] = {}
        self.journal: list[Row] = []

    def put(self, key: str, stamp: Row, **values: Any) -> None:
        self.end(key, stamp["run_id"])
        self.rows[key] = {
            "row_key": key,
            "run_id": stamp["run_id"],
            "line": stamp["line"],
            **values,
        }

    def end(self, key: str, run_id: int) -> None:
        if (old := self.rows.pop(key, None)) and old["run_id"] != run_id:
            self.journal.append(old | {"replaced_by": run_id})

    def save(self, database: pw.Database, table: str) -> None:
        insert(database, table, list(self.rows.values()))
        insert(database, f"{table}_journal", self.journal)


def retell(database: pw.Database, runs: Mapping[int, PastRun]) -> None:
    states = _states(database, "hd_product", _PRODUCT)
    replaced = {(state["row_key"], state["replaced_by"]): state for state in states}
    taken: set[int] = set()
    for state in states:
        run = runs[state["run_id"]]
        key = run.edited[state["line"] - FIRST_LINE] if run.edited else state["row_key"]
        state["before"] = before = replaced.get((key, state["run_id"]))
        state["id"] = before["id"] if before else _new_id(state["sku"], taken)
    _store_ids(database, states)
    codes = _links(database, states)
    counts, offers, names, merges = _Table(), _Table(), _Table(), _Table()
    for state in states:
        run, before = runs[state["run_id"]], state["before"] or {}
        _count(counts, state, before)
        _offer(offers, state, before, run, codes)
        gone = [replaced.get((key, state["run_id"])) for key in run.edited[run.kept :]]
        for member in filter(None, gone):
            merges.put(
                key_of(member["id"]),
                state,
                product_id=member["id"],
                sku=member["sku"],
                heir_id=state["id"],
            )
            counts.end(key_of(member["id"], ""), state["run_id"])  # the heir's has their sum
        for old in filter(None, (before, *gone)):
            key = key_of(old["id"], plain_name(old["name"] or ""), plain_name(old["variant"] or ""))
            if _differs(old, state, "name", "variant") and key not in names.rows:
                names.put(
                    key, state, product_id=old["id"], name=old["name"], variant=old["variant"]
                )
    for table, rows in (
        ("hd_count", counts),
        ("hd_offer", offers),
        ("hd_former_name", names),
        ("hd_merge", merges),
    ):
        rows.save(database, table)


def _states(database: pw.Database, table: str, columns: str) -> list[Row]:
    cursor = database.execute_sql(
        f"SELECT row_key, run_id, line, replaced_by, {columns} FROM {table}_journal UNION ALL "
        f"SELECT row_key, run_id, line, NULL, {columns} FROM {table} ORDER BY 2, 3"
    )
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, values, strict=True)) for values in cursor.fetchall()]


def _new_id(sku: str, taken: set[int]) -> int:
    number = int.from_bytes(hashlib.sha256(sku.encode()).digest()[:6])
    while number in taken:
        number += 1
    taken.add(number)
    return number


def _store_ids(database: pw.Database, states: list[Row]) -> None:
    database.execute_sql(
        "CREATE TEMP TABLE hd_ids (row_key TEXT, run_id INTEGER, id BIGINT, "
        "PRIMARY KEY (row_key, run_id))"
    )
    insert(
        database,
        "hd_ids",
        [{name: state[name] for name in ("row_key", "run_id", "id")} for state in states],
    )
    for table in ("hd_product", "hd_product_journal"):
        database.execute_sql(
            f"UPDATE {table} SET product_id = hd_ids.id FROM hd_ids "
            f"WHERE hd_ids.row_key = {table}.row_key AND hd_ids.run_id = {table}.run_id"
        )
    database.execute_sql("DROP TABLE hd_ids")


def _links(database: pw.Database, states: list[Row]) -> dict[str, str]:
    """Moves the links from skus to ids. Returns each supplier's code, by the key of their offer."""
    by_sku: dict[str, list[Row]] = defaultdict(list)
    for state in states:
        by_sku[state["sku"]].append(state)
    links, codes = _Table(), {}
    for link in _states(database, "hd_product_link", "supplier, code, name, sku"):
        holders, until = by_sku[link.pop("sku")], link.pop("replaced_by")
        then = [one for one in holders if until is None or one["run_id"] < until] or holders
        link["product_id"] = then[-1]["id"] if then else 0
        codes[key_of(link["product_id"], loose_name(link["supplier"] or ""))] = link["code"]
        if until:
            links.journal.append(link | {"replaced_by": until})
        else:
            links.rows[link["row_key"]] = link
    links.save(database, "hd_link")
    return codes


def _differs(before: Row, state: Row, *names: str) -> bool:
    return any(before.get(name) != state[name] for name in names)


def _count(counts: _Table, state: Row, before: Row) -> None:
    key = key_of(state["id"], "")
    if state["stock"] is None:
        counts.end(key, state["run_id"])
    elif _differs(before, state, "stock", "counted_on"):
        counts.put(
            key, state, product_id=state["id"], stock=state["stock"], counted_on=state["counted_on"]
        )


def _offer(offers: _Table, state: Row, before: Row, run: PastRun, codes: Mapping[str, str]) -> None:
    """A cost was the offer of the list's supplier, or else of the product's own."""
    if not (supplier := run.supplier or state["supplier"]):
        return
    key = key_of(state["id"], loose_name(supplier))
    if state["cost"] is None:
        offers.end(key, state["run_id"])
    elif _differs(before, state, "cost", "cost_currency", "supplier"):
        known = offers.rows.get(key, {})
        offers.put(
            key,
            state,
            product_id=state["id"],
            supplier_key=loose_name(supplier),
            supplier=known.get("supplier", supplier),
            code=codes.get(key),
            cost=state["cost"],
            cost_currency=state["cost_currency"],
            dated=run.day,
        )


def key_of(*parts: object) -> str:
    return bounded_key(SEPARATOR.join(map(str, parts)))


def insert(database: pw.Database, table: str, rows: Sequence[Row]) -> None:
    if rows:
        insert_values(
            database, table, list(rows[0]), [[row[name] for name in rows[0]] for row in rows]
        )
