"""What one click can do about a whole group of problems."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from huellitas_desktop.core import problems
from huellitas_desktop.core.batch import Batch
from huellitas_desktop.core.i18n import _
from huellitas_desktop.core.problems import Problem, Severity
from huellitas_desktop.core.recipe import Answer, Edit, Recipe
from huellitas_desktop.core.rule import Rule
from huellitas_desktop.core.text import shorten, tidy
from huellitas_desktop.rules.checks import Check
from huellitas_desktop.rules.fill import FillDown
from huellitas_desktop.services.previews import ProblemGroup

_MAY_MEAN_EMPTY = (
    problems.NOT_A_NUMBER,
    problems.NOT_A_DATE,
    problems.NOT_YES_OR_NO,
    problems.PLACEHOLDER,
    problems.CELL_ERROR,
)
_IN_ONE_CELL = (
    *_MAY_MEAN_EMPTY,
    problems.UNSAVED_FORMULA,
    problems.NEGATIVE_PRICE,
    problems.NUMBER_TOO_LARGE,
    problems.SERIAL_DATE,
    problems.PRICE_JUMP,
    problems.TOTAL_DIFFERS,
    problems.SHIPPED_BEFORE_ORDER,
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
    if name and name in batch.columns and cause in (problems.MISSING, problems.UNDATED):
        yield _("Fill from the row above"), recipe.with_rules([*rules, FillDown(name)])
    if cause in (problems.STORED_CURRENCY, problems.SECTION_CURRENCY):
        for code in dict.fromkeys(examples[0].details[key] for key in ("stored", "new")):
            yield from _in_currency(code, batch, group, recipe)
    if cause is problems.NO_RATE:
        yield (
            _("Give the rates"),
            replace(recipe, rates={c: r for c, r in recipe.rates.items() if r}),
        )
    if cause is problems.CHECK_FAILED:
        failed = [finding.rule for finding in group.findings]
        yield _("Only warn"), recipe.with_rules([_warning(r) if r in failed else r for r in rules])
    if cause.severity is Severity.HELD:
        yield (
            _("Leave these rows out"),
            replace(recipe, left_out=tuple(sorted({*recipe.left_out, *lines}))),
        )
    elif cause is problems.LEFT_OUT:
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
