"""Turns bytes into sheets of text. The content decides the format, never the file's name."""

import codecs
import logging
import re
from collections.abc import Callable, Sequence

from bs4.dammit import UnicodeDammit

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_
from huellitas_desktop.base.i18n import Message
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.tables.table import Document
from huellitas_desktop.formats.readers import delimited
from huellitas_desktop.formats.readers import html_table
from huellitas_desktop.formats.readers import json_records
from huellitas_desktop.formats.readers import workbook
from huellitas_desktop.formats.readers.own_process import in_own_process

logging.getLogger("bs4.dammit").disabled = True  # the rows concerned get a notice of their own

_START_BYTES = 1 << 17
# NUL is left out: fixed-width exports pad their text with it.
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1e\ufffd]")


def read_document(
    data: bytes, recipe: Recipe, judge: Callable[[Sequence[str]], int], progress: Progress
) -> Document:
    """`judge` says how many of a row's cells are known headers."""
    if workbook.is_workbook(data):
        return _unwrapped(in_own_process(workbook.read, data, progress), recipe, judge, progress)
    decoded = UnicodeDammit(
        data,
        known_definite_encodings=[recipe.encoding] if recipe.encoding else None,
        user_encodings=["utf-8", "windows-1252"],
    )
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding
    del data, decoded  # a large file would be in memory once more
    _check_is_text(text, encoding, recipe)
    if recipe.separator is None and json_records.is_json(text):
        sheets = in_own_process(json_records.read, text, progress)
        return Document("JSON", sheets, encoding)
    if recipe.separator is None and html_table.is_markup(text):
        return Document("HTML", in_own_process(html_table.read, text, progress), encoding)
    return _unwrapped(
        delimited.read(text, encoding, recipe, judge, progress), recipe, judge, progress
    )


def text_start(data: bytes) -> bytes:
    """Its first whole lines; nothing for a workbook, which cannot be read in part."""
    end = data.rfind(b"\n", 0, _START_BYTES) + 1 if len(data) > _START_BYTES else len(data)
    end += data.startswith(codecs.BOM_UTF16_LE)  # the other half of the line end
    return b"" if workbook.is_workbook(data) else data[:end]


def _unwrapped(
    document: Document, recipe: Recipe, judge: Callable[[Sequence[str]], int], progress: Progress
) -> Document:
    """A CSV that a spreadsheet opened without splitting has each whole line in one cell."""
    sheets = [sheet for sheet in document.sheets if sheet.cells.size]
    if len(sheets) != 1 or sheets[0].cells.shape[1] != 1 or recipe.separator:
        return document
    lines = sheets[0].cells[0]
    if all(judge(re.split("[,;\t|]", line[:5000])) < 2 for line in lines.head(20)):
        return document
    return delimited.read("\n".join(lines.tolist()), document.encoding, recipe, judge, progress)


def _check_is_text(text: str, encoding: str | None, recipe: Recipe) -> None:
    start = text[:4096]
    if not text or text.isspace():
        sentence = N_("The file is empty. Save or export it again, and check that it has rows.")
        raise Refusal("empty-file", Message(sentence))
    if recipe.encoding and encoding != recipe.encoding.lower():
        sentence = N_("The file is not written in {encoding}. Choose another encoding.")
        raise Refusal("wrong-encoding", Message(sentence, encoding=recipe.encoding))
    if (
        start.startswith(("%PDF", "{\\rtf"))
        or len(_CONTROL.findall(start)) > len(start) / 50
        or start.count("\0") > len(start) * 0.4
    ):
        sentence = N_(
            "This is not a table that can be read: it looks like a picture, a PDF or a program's "
            "own file. Save or export the table as CSV (UTF-8) or as an Excel workbook."
        )
        raise Refusal("not-a-table", Message(sentence))
