"""Adds what is on hand to rows of products, for Data and for exports."""

from collections.abc import Callable

import pandas as pd
import peewee as pw

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.services.data.figures import latest_ledger
from huellitas_desktop.services.workspace.settings import Workspace
from huellitas_desktop.shop.stock.ledger import on_hand_in
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values.field_type import FieldType

_STORE_PREFIX = "on_hand:"


class _StoreField(Field):
    @property
    def label(self) -> Message:
        return Message("{name}", name=self.title) if self.title else Message(N_("No store"))


class OnHand:
    def __init__(self, workspace: Workspace, database: pw.Database) -> None:
        ledger = latest_ledger(workspace, database)
        self.stores, self._levels = ledger.stores, ledger.levels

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
    return OnHand(workspace, database).added_to if kind.derived else lambda rows: rows
