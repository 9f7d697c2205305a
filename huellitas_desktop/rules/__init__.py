"""Cleaning rules and checks, one job a file. A new file with a titled rule needs no registering."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from huellitas_desktop.tables.schema import Schema
from huellitas_desktop.importing.options import Input
from huellitas_desktop.importing.options import options_of
from huellitas_desktop.importing.rule import Rule


@cache
def offered_rules() -> dict[str, type[Rule]]:
    """By name, in the order of their stages."""
    modules = (
        importlib.import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__)
    )
    found = {
        item
        for module in modules
        for item in vars(module).values()
        if isinstance(item, type) and issubclass(item, Rule) and item.title
    }
    return {rule.name: rule for rule in sorted(found, key=lambda rule: (rule.stage, rule.title))}


def suits(rule: type[Rule], kind: Schema) -> bool:
    options = options_of(rule).values()
    has_fields = all(option.fields(kind) for option in options if option.input is Input.FIELD)
    return has_fields and (not rule.kinds or kind.name in rule.kinds)


def rule_from_json(data: dict[str, Any]) -> Rule:
    """Raises `KeyError` or `TypeError` for what is not one of ours."""
    options = {name: frozen(value) for name, value in data.items() if name != "rule"}
    return offered_rules()[data["rule"]](**options)


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value
