"""Imports and exports through the real services, into a real database."""

import csv
import io
import itertools
import os
import time
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path

import openpyxl

from huellitas_desktop.base.address import LocalFile, parse_address
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.answers import Answers
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.counter.shelves import shelves
from huellitas_desktop.services.data import by_hand, reporting
from huellitas_desktop.services.data.browsing import listing
from huellitas_desktop.services.data.exporting import export
from huellitas_desktop.services.history import run_list, undoing
from huellitas_desktop.services.imports import loading
from huellitas_desktop.services.workspace.settings import Settings, Workspace
from huellitas_desktop.shop.database import open_database
from huellitas_desktop.shop.editing import corrections, products, stock
from huellitas_desktop.shop.editing.scanned import Line
from huellitas_desktop.shop.kinds import KINDS, WRITING_KINDS, tables_of
from huellitas_desktop.shop.settings import SETTINGS
from huellitas_desktop.sources.file import FileSource
from huellitas_desktop.store.data.row_models import journal_of, rows_of
from huellitas_desktop.store.database.bulk import table_name
from huellitas_desktop.tables.query import Query
from huellitas_desktop.tables.report import Ask
from huellitas_desktop.values.field_type import UNIT


def workbook(rows, adjust=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if adjust:
        adjust(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def drop(folder, name, content):
    """A file that was finished a while ago."""
    (path := folder / name).write_text(content, encoding="utf-8")
    os.utime(path, (time.time() - 60,) * 2)
    return path


def codes(run):
    return [(problem.line, problem.code) for problem in run.problems]


class Shop:
    def __init__(self, folder, url=None):
        self.folder, self.url = folder, url
        home = folder / "home"
        home.mkdir(parents=True, exist_ok=True)
        address = parse_address(url) if url else LocalFile(home / "huellitas.db")
        self.workspace = Workspace(home, Settings(), address)
        self._numbers = itertools.count(1)

    def another(self):
        return Shop(self.folder / f"other{next(self._numbers)}")

    def file(self, content, name=None):
        if isinstance(content, Path):
            return content
        path = self.folder / (name or f"file{next(self._numbers)}.csv")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, kind, content, progress=None, dry_run=False, save_as=None, **answers):
        source, recipe = FileSource(self.file(content)), Recipe(kind=kind, **answers)
        return loading.import_source(
            self.workspace, source, recipe, progress or Progress(), dry_run=dry_run, save_as=save_as
        )

    def load(self, kind, content, expect=None, **answers):
        """`expect` names every count that is not zero."""
        run = self.run(kind, content, **answers)
        assert run.counts.read, run.message
        if expect is not None:
            counts = {name: count for name, count in vars(run.counts).items() if count}
            assert counts == expect, run.problems
        return run

    def carry_out(self, request):
        """Loads what a service made or reopened."""
        return loading.import_source(self.workspace, *request, Progress())

    def edit(self, editor):
        return by_hand.edit_now(self.workspace, editor, Progress())

    def correct(self, kind, key, **typed):
        return self.edit(partial(corrections.correct, KINDS[kind], key, typed))

    def delete(self, kind, keys):
        return self.edit(partial(corrections.delete, KINDS[kind], keys))

    def merge(self, keys):
        return self.edit(partial(products.merge, keys))

    def discontinue(self, keys):
        return self.edit(partial(products.discontinue, keys))

    def shelves(self):
        return shelves(self.workspace, Progress())

    def lines(self, **units):
        """As scanned, by sku."""
        ids = {one.sku: one.product_id for one in self.shelves().products.values()}
        return [Line(ids[sku], int(Decimal(str(n)) * UNIT)) for sku, n in units.items()]

    def count(self, store="", answers=None, **units):
        return self.edit(partial(stock.count, self.lines(**units), store, answers or Answers()))

    def move(self, signs, **units):
        return self.edit(partial(stock.move, self.lines(**units), signs, ""))

    def on_hand(self, **ask):
        return {item: Decimal(n) for item, n in self.report("stock", "item", "on_hand", **ask)}

    def keys(self, kind):
        return listing(self.workspace, KINDS[kind], Query(), Progress()).keys.tolist()

    def attempt(self, kind, content, attended=False, **answers):
        attempt = loading.begin(
            self.workspace,
            FileSource(self.file(content)),
            Recipe(kind=kind, **answers),
            Progress(),
            attended=attended,
        )
        return loading.preview(self.workspace, attempt, Progress())

    def question(self, kind, content, **answers):
        attempt = self.attempt(kind, content, **answers)
        assert attempt.question, attempt.obstacle or attempt.plan.counts
        return attempt.question

    def refusal(self, kind, content, **answers):
        attempt = self.attempt(kind, content, **answers)
        assert attempt.obstacle, attempt.plan.counts
        return attempt.obstacle

    def exported(self, kind):
        content = io.BytesIO()
        export(self.workspace, KINDS[kind], content, Progress())
        return content.getvalue()

    def rows(self, kind):
        return list(
            csv.DictReader(io.StringIO(self.exported(kind).decode("utf-8-sig"), newline=""))
        )

    def table(self, kind, *fields):
        """The named fields of every row; with one field, just its values."""
        rows = [tuple(row[name] for name in fields) for row in self.rows(kind)]
        return rows if len(fields) > 1 else [value for (value,) in rows]

    def report(self, name, *fields, **ask):
        """The named columns of a report, as the command line writes them."""
        content = io.BytesIO()
        reporting.write_table(
            reporting.build(self.workspace, name, Ask(**ask), Progress()), name, content
        )
        rows = csv.DictReader(io.StringIO(content.getvalue().decode("utf-8-sig"), newline=""))
        return [tuple(row[field] for field in fields) for row in rows]

    def undo(self, run, also=()):
        return undoing.undo(self.workspace, run.id, Progress(), also)

    def tables(self):
        """Every stored and journalled row, with its stamp."""
        models = [
            of(kind)
            for kind in tables_of(WRITING_KINDS.values())
            if kind is not SETTINGS
            for of in (rows_of, journal_of)
        ]
        with self.database() as database:
            return [
                sorted(database.execute_sql(f"SELECT * FROM {table_name(model)}"), key=repr)
                for model in models
            ]

    def history(self):
        return run_list.list_runs(self.workspace, Progress(), whole=True)

    @contextmanager
    def database(self):
        with open_database(self.workspace.address, Progress(), create=True) as database:
            yield database

    def sql(self, statement):
        with self.database() as database:
            cursor = database.execute_sql(statement)
            return cursor.fetchall() if cursor.description else None
