"""A file's text, decoded a block at a time so that it is never whole in memory."""

import codecs
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from bs4.dammit import EncodingDetector, UnicodeDammit

from huellitas_desktop.base.packed import Content, pieces

logging.getLogger("bs4.dammit").disabled = True  # the rows concerned get a notice of their own

_WORD, _HIGH_BITS = 8, np.uint64(0x8080_8080_8080_8080)


@dataclass(frozen=True)
class Text:
    content: Content
    encoding: str

    @classmethod
    def of(cls, content: Content, chosen: str | None) -> "Text":
        first, *rest = (
            _telling(piece) if at else piece for at, piece in enumerate(pieces(content))
        )
        decoded = UnicodeDammit(
            b"".join([first, *rest]),
            known_definite_encodings=[chosen] if chosen else None,
            user_encodings=["utf-8", "windows-1252"],
        )
        return cls(content, decoded.original_encoding or "utf-8")

    def __iter__(self) -> Iterator[str]:
        """In pieces, which end anywhere."""
        data = pieces(self.content)
        first = EncodingDetector.strip_byte_order_mark(next(data))[0]
        return codecs.iterdecode(chain([first], data), self.encoding, "replace")


def _telling(piece: bytes) -> bytes:
    """Less its long stretches of ASCII, which say nothing about the encoding."""
    words = np.frombuffer(piece, np.uint64, len(piece) // _WORD)
    kept = words & _HIGH_BITS != 0
    kept[1:] |= kept[:-1].copy()  # where a character may end
    kept[:1] = True
    return b"".join([words[kept].tobytes(), piece[words.nbytes :]])
