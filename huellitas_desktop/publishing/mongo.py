"""A MongoDB collection that mirrors a kind's rows."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import quote, unquote

import pandas as pd

from huellitas_desktop.base.errors import Failure, Refusal
from huellitas_desktop.base.i18n import N_, Message, _
from huellitas_desktop.base.progress import CHUNK_ROWS, Progress
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.numbers import python_values

SHOP, STAMP = "hd_shop", "hd_run"
"""In each document: the database that it mirrors, and the load that last changed it."""

CONNECT_SECONDS = 5
_SILENT_SECONDS = 120
_DEFAULT_DATABASE = "huellitas"
_NOT_ALLOWED, _AUTHENTICATION_FAILED = 13, 18
# The password runs to the last "@": people paste passwords without escaping them.
_URL = re.compile(r"(mongodb(?:\+srv)?://)(?:([^:/?]*)(?::(.*))?@)?([^@/?\s]+)/?([^@?]*)\??([^@]*)")
_SECRET = re.compile("(?i)password|authMechanismProperties")


@dataclass(frozen=True)
class MongoAddress:
    scheme: str
    user: str
    hosts: str
    database: str
    options: tuple[str, ...] = field(repr=False)
    password: str | None = field(default=None, repr=False)

    def _with(self, login: str, options: Sequence[str]) -> str:
        query = f"?{'&'.join(options)}" if options else ""
        return f"{self.scheme}{login and login + '@'}{self.hosts}/{self.database}{query}"

    @property
    def url(self) -> str:
        """Without the password, or any other secret."""
        options = [option for option in self.options if not _SECRET.search(option)]
        return self._with(quote(self.user, safe=""), options)

    @property
    def secret_url(self) -> str:
        login = (quote(part, safe="") for part in (self.user, self.password) if part and self.user)
        return self._with(":".join(login), self.options)

    def __str__(self) -> str:
        return f"{self.hosts}/{self.database or _DEFAULT_DATABASE}"


def parse_mongo(url: str) -> MongoAddress:
    if not (found := _URL.fullmatch(url.strip())):
        sentence = N_(
            "That is not a MongoDB address. Write it like mongodb://user@host:27017/shop."
        )
        raise Refusal("bad-address", Message(sentence))
    scheme, user, password, hosts, database, query = found.groups("")
    options = tuple(filter(None, query.split("&")))
    return MongoAddress(scheme, unquote(user), hosts, database, options, unquote(password) or None)


@dataclass(frozen=True)
class Collection:
    kind: Schema
    shop: str
    collection: Any

    def stamps(self, progress: Progress) -> pd.DataFrame:
        """Each document's key and stamp. One that we did not write has no stamp."""
        keys, stamps = [], []
        found = self.collection.find(
            {"_id": {"$type": "string"}}, [SHOP, STAMP], batch_size=CHUNK_ROWS
        )
        for at, document in enumerate(found):
            if not at % CHUNK_ROWS:
                progress.step(_("Comparing with MongoDB"))
            if document.get(SHOP, self.shop) != self.shop:
                raise self.taken()
            keys.append(document["_id"])
            stamps.append(str(document.get(STAMP, "")))
        return pd.DataFrame({KEY: col.texts(keys), STAMP: col.texts(stamps)})

    def taken(self) -> Refusal:
        sentence = N_(
            "MongoDB's collection “{name}” holds documents from another database or program, and "
            "was left alone. End the address with another database's name, or drop the collection."
        )
        return Refusal("collection-taken", Message(sentence, name=self.kind.name))

    def write(self, rows: pd.DataFrame, stamps: Mapping[int, str]) -> None:
        from pymongo import ReplaceOne

        columns = {field.name: _values(rows, field) for field in self.kind.fields}
        columns[STAMP] = [stamps[run_id] for run_id in rows["run_id"].tolist()]
        writes = [
            ReplaceOne(
                {"_id": key}, {**dict(zip(columns, row, strict=True)), SHOP: self.shop}, True
            )
            for key, *row in zip(rows[KEY].tolist(), *columns.values(), strict=True)
        ]
        self.collection.bulk_write(writes, ordered=False)

    def remove(self, keys: list[str]) -> None:
        self.collection.delete_many({"_id": {"$in": keys}, SHOP: self.shop})


def _values(rows: pd.DataFrame, field: Field) -> list[Any]:
    from bson import Decimal128

    values = python_values(rows[field.name], field.type)
    known = set(values) - {None, ""}
    if field.type.is_number:
        typed: dict[Any, Any] = {value: Decimal128(value) for value in known}
    elif field.type is FieldType.DATE:  # midnight UTC, since BSON has no bare day
        typed = {value: datetime.datetime.fromisoformat(value) for value in known}
    else:
        typed = {value: value for value in known}
    return list(map(typed.get, values))


@contextmanager
def open_mongo(address: MongoAddress) -> Iterator[Any]:
    import pymongo

    try:
        with _signed_in(address) as client:
            yield client.get_default_database(_DEFAULT_DATABASE)
    except pymongo.errors.PyMongoError as error:
        raise _failure(address, error) from None


def _signed_in(address: MongoAddress) -> Any:
    """MongoDB looks for the user in the address's database, but most are defined in `admin`."""
    import pymongo

    client = _client(address)
    says_where = any(option.lower().startswith("authsource=") for option in address.options)
    if says_where or not (address.user and address.database):
        return client
    try:
        client.admin.command("ping")
    except pymongo.errors.PyMongoError as error:
        client.close()
        if getattr(error, "code", None) != _AUTHENTICATION_FAILED:
            raise
        return _client(replace(address, options=(*address.options, "authSource=admin")))
    return client


def _client(address: MongoAddress) -> Any:
    import pymongo

    try:
        return pymongo.MongoClient(
            address.secret_url,
            serverSelectionTimeoutMS=CONNECT_SECONDS * 1000,
            connectTimeoutMS=CONNECT_SECONDS * 1000,
            socketTimeoutMS=_SILENT_SECONDS * 1000,
            appname="huellitas",
        )
    except (ValueError, OSError) as error:
        raise _failure(address, error) from None


def _failure(address: MongoAddress, error: Exception) -> Failure:
    reason = re.split(r", full error| \(configured timeouts|, Timeout:", str(error))[0][:200]
    reason = reason.replace(address.password, "…") if address.password else reason
    sentence = N_(
        "MongoDB at {address} could not be used: {reason}. Check that it is on, then check the "
        "address, user and password. The shop's own data is not affected."
    )
    if getattr(error, "code", None) in (_NOT_ALLOWED, _AUTHENTICATION_FAILED):
        sentence = N_(
            "MongoDB at {address} refused: {reason}. Check the user, its password and its rights. "
            "If it is defined neither in that database nor in admin, end the address with "
            "?authSource= and its database. The shop's own data is not affected."
        )
    return Failure("mongo", Message(sentence, address=address, reason=reason.rstrip(".")))
