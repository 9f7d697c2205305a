"""What one click can do about a whole group of problems."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from huellitas_desktop.tables import problem
from huellitas_desktop.importing.batch import Batch
from huellitas_desktop.base.i18n import _
from huellitas_desktop.tables.problem import Problem
from huellitas_desktop.tables.problem import Severity
from huellitas_desktop.importing.recipe.recipe import Answer
from huellitas_desktop.importing.recipe.recipe import Edit
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.importing.rule import Rule
from huellitas_desktop.values.text import shorten
from huellitas_desktop.values.text import tidy
from huellitas_desktop.importing.rules.rows.checks import Check
from huellitas_desktop.importing.rules.text.fill import FillDown
from huellitas_desktop.services.imports.previews import ProblemGroup

_MAY_MEAN_EMPTY = (
    problem.NOT_A_NUMBER,
    problem.NOT_A_DATE,
    problem.NOT_YES_OR_NO,
    problem.PLACEHOLDER,
    problem.CELL_ERROR,
)
_IN_ONE_CELL = (
    *_MAY_MEAN_EMPTY,
    problem.UNSAVED_FORMULA,
    problem.NEGATIVE_PRICE,
    problem.NUMBER_TOO_LARGE,
    problem.SERIAL_DATE,
    problem.PRICE_JUMP,
    problem.TOTAL_DIFFERS,
    problem.SHIPPED_BEFORE_ORDER,
)
_MOST_WORDS = 2


def remedies_for(
    group: ProblemGroup, batch: Batch, examples: Sequence[Problem], recipe: Recipe
) -> Iterator[tuple[str, Recipe]]:
    """Each remedy's title, and the recipe with it applied."""
    cause, name, lines = group.cause, group.field, batch.lines[group.rows].tolist()
    rules = recipe.rules_for(batch.kind, batch.own_export)
    for title, answer in cause.remedies:
        yield _(title), recipe.answered(answer)
    if cause in _MAY_MEAN_EMPTY:
        for word in list(dict.fromkeys(tidy(example.value) for example in examples))[:_MOST_WORDS]:
            title = _("Treat “{word}” as empty").format(word=shorten(word, 20))
            yield title, recipe.answered(Answer("empty_words", word))
    if name and name in batch.columns and cause in _IN_ONE_CELL:
        emptied = tuple(Edit(line, name, "") for line in lines)
        yield _("Empty these cells"), replace(recipe, edits=(*recipe.edits, *emptied))
    if name and name in batch.columns and cause in (problem.MISSING, problem.UNDATED):
        yield _("Fill from the row above"), recipe.with_rules([*rules, FillDown(name)])
    if cause in (problem.STORED_CURRENCY, problem.SECTION_CURRENCY):
        for code in dict.fromkeys(examples[0].details[key] for key in ("stored", "new")):
            yield from _in_currency(code, batch, group, recipe)
    if cause is problem.NO_RATE:
        yield (
            _("Give the rates"),
            replace(recipe, rates={c: r for c, r in recipe.rates.items() if r}),
        )
    if cause is problem.CHECK_FAILED:
        failed = [finding.rule for finding in group.findings]
        yield _("Only warn"), recipe.with_rules([_warning(r) if r in failed else r for r in rules])
    if cause.severity is Severity.HELD:
        yield (
            _("Leave these rows out"),
            replace(recipe, left_out=tuple(sorted({*recipe.left_out, *lines}))),
        )
    elif cause is problem.LEFT_OUT:
        yield _("Put these rows back"), replace(recipe, left_out=())


def _in_currency(
    code: str, batch: Batch, group: ProblemGroup, recipe: Recipe
) -> Iterator[tuple[str, Recipe]]:
    holder = batch.kind[group.field or "price"].currency or "currency"
    stated = tuple(Edit(line, holder, code) for line in batch.lines[group.rows].tolist())
    yield (
        _("These are in {code}").format(code=code),
        replace(recipe, edits=(*recipe.edits, *stated)),
    )


def _warning(rule: Rule) -> Rule:
    return replace(rule, otherwise="warn") if isinstance(rule, Check) else rule
