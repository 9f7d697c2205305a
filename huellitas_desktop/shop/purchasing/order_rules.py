"""What an order line cannot do without, and whose codes a delivery is in."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.answers import NO_COLUMN
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import MISSING, MISSING_ITEM
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.catalogue.matcher import Item, Match, Matcher
from huellitas_desktop.shop.lines.tie_lines import TieLines
from huellitas_desktop.shop.purchasing.problems import MISSING_DOCUMENT
from huellitas_desktop.tables.question import Answer, Asked, Choice, Question, Topic
from huellitas_desktop.values import columns as col


@dataclass(frozen=True)
class OrderNeeds(Rule):
    name = "order-needs"
    stage = Stage.VALUES
    template = N_("Require an order or delivery note, an item and a quantity")

    def apply(self, batch: Batch, context: Context) -> Batch:
        batch = batch.flag(MISSING_DOCUMENT, batch.lacks("order_id", "delivery_note"))
        batch = batch.flag(MISSING_ITEM, batch.lacks("sku", "name"))
        return batch.flag(MISSING, batch.lacks("quantity"), "quantity")


@dataclass(frozen=True)
class TieOrderLines(TieLines):
    def check(
        self,
        batch: Batch,
        context: Context,
        matcher: Matcher,
        items: list[Item],
        matches: list[Match],
    ) -> None:
        """A delivery that names no supplier but has a known one's codes is a question."""
        answered = "supplier" in {*context.recipe.columns, *context.recipe.constants}
        if answered or batch.own_export or col.filled(batch["supplier"]).any():
            return
        theirs: dict[str, list[str]] = {}
        for item, match in zip(items, matches, strict=True):
            for supplier, product in matcher.suppliers_with(item).items():
                if product != match.product:
                    theirs.setdefault(supplier, []).append(f"{item.alias} → {product.item.sku}")
        if theirs:
            ranked = sorted(theirs.items(), key=lambda pair: -len(pair[1]))
            choices = [
                Choice(
                    Message("{name}", name=name),
                    Answer("constants", name, "supplier"),
                    tuple(codes[:3]),
                )
                for name, codes in ranked
            ]
            choices.append(
                Choice(Message(N_("None of these")), Answer("columns", NO_COLUMN, "supplier"))
            )
            text = Message(
                N_("The file names no supplier, but has a known one's codes. Whose is it?")
            )
            raise Asked(Question("whose-delivery", Topic.COLUMNS, text, tuple(choices)))
