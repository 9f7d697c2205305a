"""Text that is loaded as it stands, but is probably not what was meant."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import GARBLED, PLACEHOLDER
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.values import columns as col
from huellitas_desktop.values.field_type import FieldType

# The replacement character, or a Spanish letter's UTF-8 or DOS form read as Windows-1252.
_GARBLED = "\ufffd|Ã[¡©³º±¼‰“š‘]|[A-Za-z][¤¢¥‚][A-Za-z]"


@dataclass(frozen=True)
class SuspectText(Rule):
    name = "suspect-text"
    stage = Stage.TEXT
    for_own_exports = False
    template = N_("Point out garbled letters, and words that may mean empty")

    def apply(self, batch: Batch, context: Context) -> Batch:
        placeholder = "(?i)^({})$".format("|".join(vocabulary("values")["placeholders"]))
        for field in batch.kind.of_type(FieldType.TEXT, FieldType.CODE):
            if field.name in batch.columns:
                text = batch[field.name]
                batch = batch.flag(PLACEHOLDER, col.matches(text, placeholder), field.name)
                batch = batch.flag(GARBLED, col.matches(text, _GARBLED), field.name)
        return batch
