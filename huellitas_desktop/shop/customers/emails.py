"""A customer's e-mail address, which is the key."""

from dataclasses import dataclass

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.importing.problems import MISSING
from huellitas_desktop.importing.rule import Context, Rule, Stage
from huellitas_desktop.shop.customers.problems import BAD_EMAIL
from huellitas_desktop.values import columns as col

# As mail programs copy one: "Ana <ana@example.com>;" or "mailto:ana@example.com".
_WRAPPED = r"(?i)^(?:[^<>@]*<([^<>]*)>|(?:mailto:)?(\S*?))[;,]?$"
_WORD, _LABEL = r"[\pL\d!#$%&'*+/=?^_`{|}~-]+", r"[\pL\d]([\pL\d-]*[\pL\d])?"
_WELL_FORMED = rf"^{_WORD}(\.{_WORD})*@({_LABEL}\.)+\pL[\pL\d-]+$"


@dataclass(frozen=True)
class Emails(Rule):
    name = "emails"
    stage = Stage.VALUES
    template = N_("Require a well-formed e-mail address, and write it in lower case")

    def apply(self, batch: Batch, context: Context) -> Batch:
        emails = col.replaced(batch["email"], _WRAPPED, r"\1\2").str.lower()
        sound, given = col.matches(emails, _WELL_FORMED), col.filled(batch["email"])
        batch = batch.flag(MISSING, ~given & ~batch.faulty("email"), "email")
        batch = batch.flag(BAD_EMAIL, given & ~sound, "email")
        return batch.with_change("email", emails.where(sound, batch["email"]))
