"""The ways in which work ends early."""

from huellitas_desktop.core.i18n import N_, Message


class Refusal(Exception):
    """Work that cannot go on, with the cause and the next step in plain words."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return str(self.message)


class Failure(Refusal):
    """The database or the disk let us down; the user's file is not at fault."""


class RowGone(Refusal):
    def __init__(self) -> None:
        super().__init__("row-gone", Message(N_("A chosen row is no longer stored. Choose again.")))


class Cancelled(Exception):
    """The user asked to stop. Not an error."""
