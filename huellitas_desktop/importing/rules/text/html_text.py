"""Descriptions written for a web page."""

import html
import re
from dataclasses import dataclass

import lxml.html
from lxml import etree

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.rules.text.text_rule import TextRule
from huellitas_desktop.values.text import tidy

_BLOCKS = ("p", "div", "br", "li", "ul", "ol", "tr", "table", "hr", *(f"h{n}" for n in range(1, 7)))
_INLINE = ("span", "strong", "em", "b", "i", "u", "a", "font", "img", "meta", "style", "script")
_TAG = re.compile(rf"</?({'|'.join(_BLOCKS + _INLINE)})(\s+[\w-]+=[^<>]*)?\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(#\d+|#x[0-9a-f]+|[a-z]+);", re.IGNORECASE)
_BREAK = "\ue000"  # stands for a line end while the source's own are collapsed


@dataclass(frozen=True)
class HtmlText(TextRule):
    name = "html-text"
    title = N_("Turn web-page markup into text")
    template = N_("Turn web-page markup in {field} into plain text")

    def rewrite(self, text: str) -> str:
        if not _TAG.search(text):
            return tidy(_ENTITY.sub(lambda found: html.unescape(found[0]), text))
        page = lxml.html.document_fromstring(f"<html><body>{text}</body></html>")
        etree.strip_elements(page, "script", "style", etree.Comment, with_tail=False)
        for element in page.iter(*_BLOCKS, "td", "th"):
            gap = _BREAK if element.tag in _BLOCKS else " "
            element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")
        lines = (
            " ".join(tidy(line).split())
            for line in "".join(map(str, page.itertext())).split(_BREAK)
        )
        return "\n".join(filter(None, lines))
