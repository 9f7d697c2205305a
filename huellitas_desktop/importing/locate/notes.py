"""Says what was found in a document, and what was left unread."""

from collections.abc import Iterator, Sequence

from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.importing.locate.blocks import Block, Fate
from huellitas_desktop.tables.document import Document
from huellitas_desktop.tables.question import Topic
from huellitas_desktop.tables.table import Table
from huellitas_desktop.values.text import shorten

SEPARATOR_NAMES = {",": N_("comma"), ";": N_("semicolon"), "\t": N_("tab"), "|": N_("bar")}


def described(
    document: Document, table: Table, blocks: Sequence[Block]
) -> Iterator[tuple[Topic, Message]]:
    yield Topic.FILE, _format(document)
    read = [block for block in blocks if block.fate is Fate.READ]
    names = list(dict.fromkeys(block.area.sheet for block in read))
    others = ", ".join(sheet.name for sheet in document.sheets if sheet.name not in names)
    if len(names) > 1:
        yield Topic.FILE, Message(N_("Sheets read together: {names}."), names=", ".join(names))
        if others:
            yield Topic.LOAD, Message(N_("Sheets not read: {names}."), names=others)
    elif others:
        sentence = N_("Sheet “{name}” is read; not read: {others}.")
        yield Topic.FILE, Message(sentence, name=names[0], others=others)
    if len(read) > len(names):
        yield Topic.FILE, Message(N_("Tables read together: {ranges}."), ranges=_ranges(read))
    elif table.header_line > 1:
        sentence = N_("The header is on line {line}; what is above it is not imported.")
        yield Topic.FILE, Message(sentence, line=table.header_line)
    if not any(table.headers):
        yield Topic.FILE, Message(N_("The file has no header: its first line is a row."))
    if unread := [block for block in blocks if block.fate in (Fate.HEADING, Fate.UNTICKED)]:
        yield Topic.LOAD, Message(N_("Tables not imported: {ranges}."), ranges=_ranges(unread))
    if table.spread:
        sentence = N_("Each figure in the columns “{columns}” is a row of its own.")
        yield Topic.FILE, Message(sentence, columns=table.title(table.spread.figures))


def _format(document: Document) -> Message:
    if document.sheets[0].is_prose:
        return Message(N_("Read as a message, with an item and its price to a line."))
    if not document.separator:
        return Message(N_("Read as {format}."), format=document.format)
    separator = Message(SEPARATOR_NAMES.get(document.separator, "{it}"), it=document.separator)
    sentence = N_("Text in {encoding}, separated by {separator}.")
    return Message(sentence, encoding=(document.encoding or "").upper(), separator=separator)


def _ranges(blocks: Sequence[Block]) -> str:
    several = len({block.area.sheet for block in blocks}) > 1
    areas = (block.area if several else block.area._replace(sheet="") for block in blocks)
    return shorten(", ".join(map(str, areas)), 300)
