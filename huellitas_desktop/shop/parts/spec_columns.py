"""Which of a table's columns are specs, and whether they are a motor's."""

from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.importing.lexicon import is_among
from huellitas_desktop.shop.parts.specs import raw
from huellitas_desktop.shop.parts.specs.labels import OF_MOTORS, read_label
from huellitas_desktop.shop.parts.specs.part import flattened
from huellitas_desktop.tables.table import Table


def spec_columns(
    table: Table, taken: set[int], has_specs: bool, chosen: set[int]
) -> tuple[int, ...]:
    """In a flat table, all that feed nothing else; beside a column of specs, the known ones."""
    skipped = [*vocabulary("headers")["incidental"], "spec count"]
    return tuple(
        at
        for at, header in enumerate(table.headers)
        if header
        and at not in taken
        and (
            at in chosen
            or read_label(header).target
            or not (has_specs or is_among(header, skipped))
        )
    )


def describes_motors(table: Table, specs: int | None, has_source: bool) -> bool:
    """Products have weights and sizes too, so those alone do not make a file one of parts."""
    labels, cells = list(table.headers), [] if specs is None else table.sample(specs, 20)
    nested = [spec.label for cell in cells for spec in flattened(raw.parse(cell) or {})]
    telling = {read_label(label).target for label in (*labels, *nested)} & set(OF_MOTORS)
    return (
        bool(telling - {"no_load_speed_rpm", "gear_ratio"})
        or len(telling) > 1
        or (has_source and bool(telling or nested))
    )
