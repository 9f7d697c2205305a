"""Where each stored value came from."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import peewee as pw

from huellitas_desktop.core.errors import Refusal
from huellitas_desktop.core.i18n import N_, Message, _
from huellitas_desktop.core.kind import Kind
from huellitas_desktop.core.progress import Progress
from huellitas_desktop.core.recipe import Recipe
from huellitas_desktop.core.run import NO_LINE, Run
from huellitas_desktop.core.table import Document
from huellitas_desktop.pipeline.lexicon import header_judge
from huellitas_desktop.pipeline.recipe_file import recipe_from_json
from huellitas_desktop.readers import read_document
from huellitas_desktop.rules.read_specs import RAW, specs_behind
from huellitas_desktop.services.by_hand import FIRST_LINE
from huellitas_desktop.services.history import find_run
from huellitas_desktop.services.settings import Workspace
from huellitas_desktop.store import originals, rows, runs, versions
from huellitas_desktop.store.connection import open_database
from huellitas_desktop.store.versions import Version


@dataclass(frozen=True)
class Origin:
    """One value that a field has had."""

    field: str
    value: str
    run: Run
    line: int
    column: str = ""
    original: str = ""
    """The file's own text."""
    typed: str | None = None
    """What the user typed instead, for the cell or for every row."""
    rules: tuple[str, ...] = ()


@dataclass
class Story:
    title: str
    origins: list[Origin] = field(default_factory=list)
    """Oldest first."""
    removed_by: Run | None = None


def explain(workspace: Workspace, kind: Kind, title: str, progress: Progress) -> list[Story]:
    """For a key as people write it, which an item's several lines may share."""
    with (
        open_database(workspace.address, progress, create=False) as database,
        rows.snapshot(database),
    ):
        tracer = _Tracer(database, kind, progress)
        stories = [tracer.story(key) for key in versions.keys_titled(database, kind, title)]
    if not stories:
        raise _no_such_row(kind, title)
    return stories


def trace(workspace: Workspace, kind: Kind, key: str, progress: Progress) -> Story:
    with (
        open_database(workspace.address, progress, create=False) as database,
        rows.snapshot(database),
    ):
        return _Tracer(database, kind, progress).story(key)


def _no_such_row(kind: Kind, title: str) -> Refusal:
    parts = [*(kind[name].label for name in kind.key), *[_("Item")] * kind.has_lines]
    sentence = N_("Nothing is stored as “{key}”. Give those that the row has of: {parts}.")
    return Refusal("no-such-row", Message(sentence, key=title, parts=" / ".join(map(str, parts))))


class _Tracer:
    def __init__(self, database: pw.Database, kind: Kind, progress: Progress) -> None:
        self._database, self._kind, self._progress = database, kind, progress
        self._read: tuple[int | None, Document] | None = None

    def story(self, key: str) -> Story:
        found = versions.of_key(self._database, self._kind, key)
        if not found:
            raise Refusal(
                "row-gone", Message(N_("A chosen row is no longer stored. Choose again."))
            )
        chain, last = [], found[-1]
        version: Version | None = last
        while version:
            run = find_run(self._database, version.run_id)
            chain.append((version, run, recipe := recipe_from_json(run.recipe)))
            version = self._before(version, recipe)
        story, values = Story(last.title), dict.fromkeys(self._kind.names, "")
        for version, run, recipe in reversed(chain):
            self._progress.step(_("Reading the original files"))
            story.origins += self._origins(version, run, recipe, values)
            values = version.values
        if last.replaced_by:
            story.removed_by = find_run(self._database, last.replaced_by)
        return story

    def _before(self, version: Version, recipe: Recipe) -> Version | None:
        """The state that it replaced, under whatever key."""
        key = version.key
        if version.line == NO_LINE:  # it only moved up
            others = versions.beside_key(self._database, self._kind, key)
            others = [one for one in others if one.values == version.values and one.key > key]
        else:
            if recipe.amendment:
                key = recipe.amendment.keys[version.line - FIRST_LINE]
            others = versions.of_key(self._database, self._kind, key)
        return next((one for one in others if one.replaced_by == version.run_id), None)

    def _origins(
        self, version: Version, run: Run, recipe: Recipe, before: dict[str, str]
    ) -> Iterator[Origin]:
        changed = {name: text for name, text in version.values.items() if text != before[name]}
        if not changed:
            return
        line, cells = version.line, self._cells(run, recipe, version.line)
        rules = runs.rules_on_line(self._database, version.run_id, line)
        typed = {**recipe.constants, **{e.field: e.text for e in recipe.edits if e.line == line}}
        for name, value in changed.items():
            column = original = ""
            if (at := run.columns.get(name)) is not None and not recipe.amendment:
                column, original = run.headers[at] or f"#{at + 1}", cells[at]
            elif self._kind[name].is_spec and not recipe.amendment:
                specs = specs_behind(name, version.values[RAW], version.values["name"], recipe)
                original = "; ".join(f"{spec.label}: {spec.text}" for spec in specs)
            sentences = tuple(rules.get(name, ()))
            yield Origin(name, value, run, line, column, original, typed.get(name), sentences)

    def _cells(self, run: Run, recipe: Recipe, line: int) -> list[str]:
        if self._read is None or self._read[0] != run.id:
            data = originals.fetch(self._database, run.source_hash or "")
            self._read = run.id, read_document(data, recipe, header_judge(recipe), self._progress)
        return list(self._read[1].sheets[run.sheet].cells.loc[[line]].to_numpy()[0])
