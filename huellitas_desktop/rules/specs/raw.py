"""A part's raw specs, from a cell and back to one."""

import ast
import json
from typing import Any

from huellitas_desktop.core.text import tidy

_LABEL_KEYS = ("name", "label", "key", "spec")


def parse(text: str) -> dict[str, Any] | None:
    """An object, or a list of small ones, in JSON or as a Python script prints it."""
    try:
        found = json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        try:
            found = json.loads(json.dumps(ast.literal_eval(text.strip()), allow_nan=False))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return None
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
    return found if isinstance(found, dict) else None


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
