import re
import shlex
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt

from docs.make_reference import TARGET, reference
from huellitas_desktop.cli import command_named, huellitas

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMAND_LINE = re.compile(r"(?:\$ )?(?:\w+=\S* )*(?:[^\s=]*[/\\])?huellitas(?:\.exe)? (.+)")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def tokens(page):
    for block in blocks(page):
        yield block
        yield from block.children or ()


def anchors(page):
    """As GitHub makes them from the headings."""
    found, parsed = set(), blocks(page)
    for at, block in enumerate(parsed):
        if block.type == "heading_open":
            title = "".join(piece.content for piece in parsed[at + 1].children)
            anchor = first = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
            repeats = 0
            while anchor in found:
                repeats += 1
                anchor = f"{first}-{repeats}"
            found.add(anchor)
    return found


def broken_links(page):
    for token in tokens(page):
        link = token.attrGet("href") or token.attrGet("src")
        if link and not (parts := urlsplit(link)).scheme:
            target = page.parent / unquote(parts.path) if parts.path else page
            anchor = unquote(parts.fragment)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield link


def command_lines(page):
    """What follows `huellitas` in each piece of code that runs it."""
    for token in tokens(page):
        if token.type in ("code_block", "fence", "code_inline"):
            for line in token.content.replace("\\\n", " ").splitlines():
                if found := COMMAND_LINE.fullmatch(line.strip()):
                    yield found[1]


def unknown_words(line):
    """The commands, options and choices in it that the program does not have."""
    words, command = shlex.split(line, comments=True), huellitas
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        name = words.pop(0)
        if name not in command.commands:
            return [name]
        command = command_named(name) if command is huellitas else command.commands[name]
    options = {name: one for one in command.params for name in (*one.opts, *one.secondary_opts)}
    arguments = (one for one in command.params if isinstance(one, click.Argument))
    unknown = []
    while words and (word := words.pop(0)) not in ("|", ">", "&&"):
        if re.match("--?[a-z]", word):
            name, sign, value = word.partition("=")
            if name not in (*options, "-h", "--help"):
                return [*unknown, name]
            if name not in options or options[name].is_flag:
                continue
            parameter, word = options[name], value if sign or not words else words.pop(0)
        else:
            parameter = next(arguments, None)
        is_placeholder = not re.search("[a-z]", word) or word.startswith("{")
        if parameter and isinstance(parameter.type, click.Choice) and not is_placeholder:
            if word not in parameter.type.choices:
                unknown.append(word)
    return unknown


def test_the_reference_is_up_to_date():
    assert TARGET.read_text(encoding="utf-8") == reference(), "run python docs/make_reference.py"


@every_page
def test_links_pictures_and_anchors_resolve(page):
    assert list(broken_links(page)) == []


@every_page
def test_command_lines_use_what_exists(page):
    assert {line: words for line in command_lines(page) if (words := unknown_words(line))} == {}


def test_broken_links_are_noticed(tmp_path):
    (page := tmp_path / "page.md").write_text(
        "# The shop's `stock`\n\n[a](#the-shops-stock) [b](page.md#stock) [c](https://example.com)\n\n"
        "| d |\n|---|\n| ![e](gone.png) `[f](code.md)` |\n"
    )
    assert list(broken_links(page)) == ["page.md#stock", "gone.png"]


@pytest.mark.parametrize(
    ("shown", "unknown"),
    [
        ("    huellitas import a.csv --map 'sku=#1' --older keep  # --why", []),
        ("Run `huellitas imprt a.csv`.", ["imprt"]),
        ("    .venv/bin/huellitas publish shop", ["shop"]),
        ("```\nHUELLITAS_LANG=es huellitas undo 7 \\\n  --json\n```", ["--json"]),
        ("    huellitas report profits --against=last", ["profits", "last"]),
    ],
)
def test_wrong_command_lines_are_noticed(tmp_path, shown, unknown):
    (page := tmp_path / "page.md").write_text(shown)
    assert [unknown_words(line) for line in command_lines(page)] == [unknown]
