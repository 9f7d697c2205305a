"""A part's raw specs, from a cell and back to one."""

import ast
import json
import re
from collections.abc import Iterable
from typing import Any

from huellitas_desktop.values.text import tidy

_LABEL_KEYS = ("name", "label", "key", "spec")


def parse(text: str) -> dict[str, Any] | None:
    """An object, or a list of small ones, in JSON or as a Python script prints it."""
    try:
        found = json.loads(text, parse_constant=str, object_pairs_hook=_gathered)
    except (ValueError, RecursionError):
        try:
            found = json.loads(json.dumps(ast.literal_eval(text.strip()), allow_nan=False))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return (
                None if text.lstrip().startswith(("{", "[")) else _listed(re.split("[;|\n]", text))
            )
    # JSON can spell half of a character, which no database accepts.
    found = json.loads(json.dumps(found, ensure_ascii=False).encode(errors="replace"))
    if isinstance(found, list) and all(isinstance(item, dict) for item in found):
        specs: dict[str, Any] = {}
        for item in found:
            label = next((key for key in _LABEL_KEYS if key in item), None)
            if label and "value" in item:
                rest = {key: value for key, value in item.items() if key != label}
                item = {str(item[label]): rest if len(rest) > 1 else rest["value"]}
            for key, value in item.items():
                add(specs, key, value)
        return specs
    if isinstance(found, list):
        return _listed(found)
    return found if isinstance(found, dict) else None


def _listed(items: list[Any]) -> dict[str, Any] | None:
    """From bullets such as "Weight: 9 g", or from pairs. A bullet with no label is a note."""
    pairs = [
        item if isinstance(item, list) else [part.strip() for part in str(item).split(": ", 1)]
        for item in items
    ]
    if not any(len(pair) == 2 for pair in pairs) or any(len(pair) not in (1, 2) for pair in pairs):
        return None
    return _gathered((str(pair[0]) if pair[1:] else "Note", pair[-1]) for pair in pairs if pair[0])


def _gathered(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    specs: dict[str, Any] = {}
    for label, value in pairs:
        add(specs, label, value)
    return specs


def add(specs: dict[str, Any], label: str, value: Any) -> None:
    """A label that comes twice keeps both values: the second as "Weight [2]", a footnote's form."""
    number, name = 1, label
    while name in specs and specs[name] != value:
        number += 1
        name = f"{label} [{number}]"
    specs[name] = value


def dump(specs: dict[str, Any]) -> str:
    """Escaped where it has to be, to be tidy text and yet keep every character."""
    text = json.dumps(specs, ensure_ascii=False) if specs else ""
    return text if tidy(text) == text else json.dumps(specs)
