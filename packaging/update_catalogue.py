"""Brings the Spanish catalogue level with the code, compiles it, and lists what it lacks."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "resources" / "locale" / "es" / "LC_MESSAGES" / "huellitas.po"
_MARKERS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
_HEADER = """# Spanish, as it is spoken in Argentina.
msgid ""
msgstr ""
"Language: es\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""

Text = tuple[str | None, str | tuple[str, ...]]
"""Its context, and its English."""


def marked_texts() -> Iterator[Text]:
    """By the syntax tree, since Babel's own search misses calls inside f-strings."""
    for path in sorted((ROOT / "huellitas_desktop").rglob("*.py")):
        calls = [
            node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)
        ]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", "")
            texts = tuple(
                a.value for a in call.args[: _MARKERS.get(name, 0)] if isinstance(a, ast.Constant)
            )
            if name == "pgettext":
                yield texts
            elif texts:
                yield None, texts if name == "ngettext" else texts[0]


def written() -> Catalog:
    with SOURCE.open("rb") as file:
        return pofile.read_po(file)


def level() -> Catalog:
    old, new = written(), Catalog()  # with two plural forms
    for context, english in marked_texts():
        known = old.get(english, context)
        new.add(english, known and known.string, context=context)
    return new


def missing(catalog: Catalog) -> list[object]:
    return [one.id for one in catalog if one.id and not (one.string and all(one.string))]


def main() -> None:
    catalog, body = level(), io.BytesIO()
    pofile.write_po(body, catalog, width=0, omit_header=True)
    SOURCE.write_bytes(_HEADER.encode() + body.getvalue())
    with SOURCE.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, written())
    for english in missing(catalog):
        print(f"Not translated: {english!r}")


if __name__ == "__main__":
    main()
