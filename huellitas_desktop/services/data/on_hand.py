"""Adds what is on hand to rows of products, for Data and for exports."""

from collections.abc import Callable, Hashable
from typing import ClassVar

import pandas as pd
import peewee as pw

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.services.workspace.settings import Workspace, settings_in
from huellitas_desktop.shop.stock.counts import SHARED
from huellitas_desktop.shop.stock.ledger import Ledger, ledger_reader, on_hand_in
from huellitas_desktop.store.records import runs
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType

_STORE_PREFIX = "on_hand:"


class _StoreField(Field):
    @property
    def label(self) -> Message:
        return Message("{name}", name=self.title) if self.title else Message(N_("No store"))


class OnHand:
    """Reading the ledger takes a pass over all the sales, so the last one is kept until a run."""

    _last: ClassVar[tuple[Hashable, "OnHand"] | None] = None

    def __init__(self, ledger: Ledger) -> None:
        self.stores = ledger.stores
        self._levels = ledger.levels[["product_id", "place", "on_hand"]]
        if (
            not (ledger.main_store or col.mask(self._levels["place"] == SHARED).any())
            and len(self.stores) > 1
        ):
            self.stores = {place: name for place, name in self.stores.items() if place != SHARED}

    @classmethod
    def of(cls, workspace: Workspace, database: pw.Database) -> "OnHand":
        settings, last = settings_in(workspace, database), cls._last
        mark = workspace.address, settings, settings.now.date(), runs.state_mark(database)
        if last is None or last[0] != mark:
            last = cls._last = mark, cls(ledger_reader(database, settings)())
        return last[1]

    @property
    def store_fields(self) -> list[Field]:
        """One for each store, where there are several."""
        several = self.stores if len(self.stores) > 1 else {}
        return [
            _StoreField(_STORE_PREFIX + place, name, FieldType.QUANTITY)
            for place, name in several.items()
        ]

    def added_to(self, products: pd.DataFrame) -> pd.DataFrame:
        ids, places = (
            products["product_id"],
            {"on_hand": None} | {_STORE_PREFIX + one: one for one in self.stores},
        )
        return products.assign(
            **{name: on_hand_in(self._levels, ids, place) for name, place in places.items()}
        )


def deriving(
    workspace: Workspace, database: pw.Database, kind: Schema
) -> Callable[[pd.DataFrame], pd.DataFrame]:
    """What gives rows of a kind their derived fields."""
    return OnHand.of(workspace, database).added_to if kind.derived else lambda rows: rows
