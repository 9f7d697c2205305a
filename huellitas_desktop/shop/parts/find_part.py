"""Which part a row is."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import MISSING_ITEM, NEW_SKU, UNRELATED_NAME
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.parts.problems import OTHER_RETAILER
from huellitas_desktop.shop.parts.read_specs import RAW
from huellitas_desktop.store.data import rows
from huellitas_desktop.tables import keys
from huellitas_desktop.tables.question import Answer, Asked, Blank, Choice, Question, Topic
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType
from huellitas_desktop.values.names import related
from huellitas_desktop.values.numbers import written

_TELLING = ("rated_voltage_v", "gear_ratio")
"""Any other spec may be corrected, but with another of these it is another part."""


def _identities(parts: pd.DataFrame) -> col.Column:
    return col.joined(
        [col.map_distinct(parts[n], keys.plain_name) for n in ("source", "name")], keys.SEPARATOR
    )


def _which_source() -> Question:
    text = N_("Which retailer is this file from? Two retailers may use the same codes.")
    none = Choice(Message(N_("Leave it empty")), Answer("constants", "", "source"))
    blank = Blank(
        Message(N_("It is from")),
        Answer("constants", None, "source"),
        prompt=N_("The retailer's name"),
    )
    return Question("which-source", Topic.COLUMNS, Message(text), (none,), blank=blank)


def _sites(urls: col.Column) -> col.Column:
    return col.replaced(urls.str.lower(), r"^(?:\w+://)?(?:www\.)?([^/]*).*", r"\1")


@dataclass(frozen=True)
class FindPart(Rule):
    name = "find-part"
    stage = Stage.IDENTITY
    template = N_("Find each part by its source and code, or else by its name")

    def apply(self, batch: Batch, context: Context) -> Batch:
        if context.attended and not batch.provides("source"):
            raise Asked(_which_source())
        batch = replace(batch, has_own_key=col.filled(batch["sku"]))
        uncoded = ~col.filled(batch["sku"])
        batch = batch.flag(MISSING_ITEM, uncoded & ~col.filled(batch["name"]))
        uncoded &= col.filled(batch["name"])
        if not uncoded.any():
            return batch
        stored = rows.everything(
            context.database, batch.kind, ("source", "sku", "name", RAW, *_TELLING)
        )
        known, made = _found(batch.values, stored, uncoded & ~batch.aside)
        batch = batch.with_change("sku", batch["sku"].mask(uncoded, col.first_filled(known, made)))
        return batch.flag(NEW_SKU, uncoded & ~col.filled(known), "sku", sku=batch["sku"])


def _found(
    parts: pd.DataFrame, stored: pd.DataFrame, live: col.Mask
) -> tuple[col.Column, col.Column]:
    """For parts with no code, the stored one's and a new one. Other specs make another part."""
    names, ours = _identities(parts), _identities(stored)
    wholes = [
        col.joined([name, side[RAW]], keys.SEPARATOR)
        for name, side in ((names, parts), (ours, stored))
    ]
    sorts = [
        col.joined(
            [name, *(written(side[one], FieldType.QUANTITY) for one in _TELLING)], keys.SEPARATOR
        )
        for name, side in ((names, parts), (ours, stored))
    ]

    def is_alone(keys_of_file: col.Column) -> col.Mask:
        return col.mask(wholes[0].where(live).groupby(keys_of_file).transform("nunique") <= 1)

    known = col.aligned(stored[["sku"]], wholes[1], wholes[0])["sku"]
    for wanted, among in (sorts, (names, ours)):
        once = ~among.duplicated(keep=False).to_numpy() & ~col.among(stored["sku"], known)
        match = col.aligned(stored[["sku", *_TELLING]][once], among[once], wanted)
        differs = np.any([col.mask(match[one] != parts[one]) for one in _TELLING], axis=0)
        known = col.first_filled(known, col.emptied(match["sku"], differs | ~is_alone(wanted)))
    plain = is_alone(names) & ~col.among(names, ours)
    return known, col.map_distinct(names.where(plain, wholes[0]), keys.stable_sku)


@dataclass(frozen=True)
class SameRetailer(Rule):
    name = "same-retailer"
    stage = Stage.CHECKS
    template = N_("Hold a part with no source whose code is stored for another part")

    def apply(self, batch: Batch, context: Context) -> Batch:
        unsure = ~col.filled(batch["source"]) & (not context.recipe.allow_renames)
        names, stored = batch["name"], batch.stored["name"]
        clash = unsure & col.filled(names) & col.filled(stored)
        clash[np.flatnonzero(clash)] = [
            not related(*pair) for pair in zip(names[clash], stored[clash], strict=True)
        ]
        site, stored_site = _sites(batch["url"]), _sites(batch.stored["url"])
        elsewhere = col.filled(site) & col.filled(stored_site) & col.mask(site != stored_site)
        batch = batch.flag(OTHER_RETAILER, elsewhere & unsure & ~clash, "url", stored=stored_site)
        return batch.flag(UNRELATED_NAME, clash, "name", stored=stored, name=names)
