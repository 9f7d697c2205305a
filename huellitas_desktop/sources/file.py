"""A file on this computer."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from huellitas_desktop.base import limits
from huellitas_desktop.base.errors import Refusal, reason_for
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.sources import Source

_BLOCK_BYTES = 16 << 20


@dataclass(frozen=True)
class FileSource(Source):
    path: Path

    @property
    def name(self) -> str:
        # A name in another encoding arrives with surrogates, which no database accepts.
        return os.fsencode(self.path.name or self.path).decode(errors="replace")

    @property
    def folder(self) -> str:
        return self.path.absolute().parent.name

    def fetch(self, progress: Progress) -> bytes:
        return b"".join(self.blocks(progress))

    def blocks(self, progress: Progress) -> Iterator[bytes]:
        try:
            if self.path.is_dir():
                raise self._refusal("not-a-file", N_("“{name}” is a folder. Choose a file in it."))
            limits.FILE_BYTES.check(self.path.stat().st_size)
            with self.path.open("rb") as file:
                size = 0
                while block := file.read(_BLOCK_BYTES):
                    size += len(block)
                    limits.FILE_BYTES.check(size)  # a pipe or a device reports no size
                    yield block
        except FileNotFoundError as error:
            sentence = N_("“{name}” was not found. Check its name and folder, or choose it again.")
            raise self._refusal("missing-file", sentence) from error
        except PermissionError as error:
            sentence = N_(
                "“{name}” is locked, or you are not allowed to read it. Close it in any other "
                "program, such as Excel, and try again."
            )
            raise self._refusal("locked-file", sentence) from error
        except OSError as error:
            sentence = N_("“{name}” could not be read: {reason}. Copy it here and try again.")
            raise self._refusal("unreadable-file", sentence, reason=reason_for(error)) from error

    def _refusal(self, code: str, sentence: str, **values: object) -> Refusal:
        return Refusal(code, Message(sentence, name=self.name, **values))
