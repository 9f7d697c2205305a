"""Going back: which runs build on a run, and the rows as they were before it."""

from collections.abc import Sequence

import pandas as pd
import peewee as pw

from huellitas_desktop.store.data.row_models import journal_of, rows_of
from huellitas_desktop.store.database import bulk
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.store.records.models import RunMatch, RunRecord
from huellitas_desktop.tables.keys import KEY
from huellitas_desktop.tables.run import NO_LINE, Status
from huellitas_desktop.tables.schema import Schema


def dependents(database: pw.Database, kinds: Sequence[Schema], run_id: int) -> set[int]:
    """The later loads that changed, removed or held its rows, or took up a key that it freed."""
    parts = [f"SELECT run_id FROM {table_name(RunMatch)} WHERE earlier_run_id = {run_id:d}"]
    for kind in kinds:
        table, journal = _tables(kind)
        touched = f"{KEY} IN (SELECT {KEY} FROM {journal} WHERE replaced_by = {run_id:d})"
        later = f"FROM {journal} WHERE replaced_by > {run_id:d}"
        parts += [
            f"SELECT run_id FROM {table} WHERE {touched}",
            f"SELECT run_id {later} AND {touched}",
            f"SELECT replaced_by {later} AND run_id = {run_id:d}",
        ]
    statement = (
        f"SELECT id FROM {table_name(RunRecord)} WHERE id > {run_id:d} "
        f"AND status = {database.param} AND id IN ({' UNION '.join(parts)})"
    )
    return {found for (found,) in database.execute_sql(statement, [Status.LOADED.value])}


def replaced_by(database: pw.Database, kind: Schema, run_id: int) -> pd.DataFrame:
    """The key fields of the rows that a run changed or removed."""
    return bulk.select(database, journal_of(kind), kind.key, f"WHERE replaced_by = {run_id:d}")


def touched_by(
    database: pw.Database, kind: Schema, names: Sequence[str], run_ids: Sequence[int]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that some runs replaced or removed, and those that they left in their place."""
    written, replaced = _conditions(run_ids)
    return (
        bulk.select(database, journal_of(kind), names, f"WHERE {replaced} AND NOT {written}"),
        bulk.select(database, rows_of(kind), names, f"WHERE {written}"),
    )


def added_by(database: pw.Database, kind: Schema, run_id: int, most: int) -> pd.DataFrame:
    """As the run wrote them, whatever has become of them since."""
    replaced = f"SELECT 1 FROM {_tables(kind)[1]} AS old WHERE old.replaced_by = {run_id:d}"
    parts = []
    for model in (rows_of(kind), journal_of(kind)):
        was_new = f"NOT EXISTS ({replaced} AND old.{KEY} = {table_name(model)}.{KEY})"
        where = f"WHERE run_id = {run_id:d} AND line > {NO_LINE} AND {was_new} LIMIT {most:d}"
        parts.append(bulk.select(database, model, ["line", *kind.names], where))
    return pd.concat(parts, ignore_index=True).sort_values("line").head(most)


def count_reversal(database: pw.Database, kind: Schema, run_ids: Sequence[int]) -> list[int]:
    """How many rows would go, change back, and return."""
    return [
        database.execute_sql(f"SELECT COUNT(*) FROM {table_name(model)} {where}").fetchone()[0]
        for model, where in _reversal(kind, run_ids)
    ]


def list_reversal(
    database: pw.Database, kind: Schema, run_ids: Sequence[int], most: int
) -> list[pd.DataFrame]:
    """The first rows that would go; that would change back, as they were; and that would return."""
    return [
        bulk.by_key(
            bulk.select(
                database, model, [KEY, *kind.names], f"{where} ORDER BY {KEY} LIMIT {most:d}"
            )
        )
        for model, where in _reversal(kind, run_ids)
    ]


def reverse(database: pw.Database, kind: Schema, run_ids: Sequence[int]) -> None:
    """No other load may depend on these. The caller holds the writer lock and a transaction."""
    (table, journal), (written, replaced) = _tables(kind), _conditions(run_ids)
    columns = bulk.quoted([KEY, "run_id", "line", *kind.columns])
    database.execute_sql(f"DELETE FROM {table} WHERE {written}")
    database.execute_sql(
        f"INSERT INTO {table} ({columns}) "
        f"SELECT {columns} FROM {journal} WHERE {replaced} AND NOT {written}"
    )
    database.execute_sql(f"DELETE FROM {journal} WHERE {replaced}")


def _tables(kind: Schema) -> tuple[str, str]:
    return table_name(rows_of(kind)), table_name(journal_of(kind))


def _conditions(run_ids: Sequence[int]) -> tuple[str, str]:
    """For rows that the runs wrote, and for journalled rows that they replaced."""
    listed = ", ".join(f"{run_id:d}" for run_id in run_ids)
    return f"run_id IN ({listed})", f"replaced_by IN ({listed})"


def _reversal(kind: Schema, run_ids: Sequence[int]) -> list[tuple[type[pw.Model], str]]:
    (table, journal), (written, replaced) = _tables(kind), _conditions(run_ids)
    earlier, same_key = f"{replaced} AND NOT {written}", f"{table}.{KEY} = {journal}.{KEY}"
    was_there = f"EXISTS (SELECT 1 FROM {journal} WHERE {same_key} AND {earlier})"
    is_there = f"EXISTS (SELECT 1 FROM {table} WHERE {same_key})"
    return [
        (rows_of(kind), f"WHERE {written} AND NOT {was_there}"),
        (journal_of(kind), f"WHERE {earlier} AND {is_there}"),
        (journal_of(kind), f"WHERE {earlier} AND NOT {is_there}"),
    ]
