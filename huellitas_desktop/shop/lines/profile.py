"""What importing orders and importing sales have in common."""

from dataclasses import dataclass

from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.plan import Plan
from huellitas_desktop.importing.profile import ImportProfile
from huellitas_desktop.importing.rule import Context
from huellitas_desktop.shop.catalogue.identities import links_left_by
from huellitas_desktop.shop.lines.tie_lines import suppliers_of, with_stored_ties
from huellitas_desktop.shop.registers import Register
from huellitas_desktop.tables.change_set import ChangeSet
from huellitas_desktop.values import columns as col


@dataclass(frozen=True, eq=False, kw_only=True)
class LinesProfile(ImportProfile):
    moves_on: str
    """The date on which a line moves stock."""
    registers: tuple[Register, ...]

    def with_stored(self, batch: Batch, context: Context) -> Batch:
        return with_stored_ties(batch, self.moves_on)

    def change_set(self, plan: Plan, context: Context) -> ChangeSet:
        changes = super().change_set(plan, context)
        changes += links_left_by(plan, suppliers_of(plan.rows), context.database)
        for one in self.registers:
            at, names = col.distinct(plan.rows[one.field])
            changes += one.adding(
                context.database, names.iloc[col.each_once(at[plan.accepted])].tolist()
            )
        return changes
