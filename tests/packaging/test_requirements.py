"""What pip may install. `.ci/run` also runs the installed program on the lowest versions."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "version", "python", "allowed"),
    [
        ("peewee", "4.3.0", "3.11", False),
        ("pint", "0.24.3", "3.11", False),
        ("PySide6-Essentials", "6.8.0", "3.11", False),
        ("PySide6-Essentials", "6.11.2", "3.11", True),
        *(
            ("PySide6-Essentials", version, "3.11", False)
            for version in ("6.11.3", "6.12.0", "6.12.1")
        ),
        ("PySide6-Essentials", "6.12.1", "3.12", True),
    ],
)
def test_versions_that_do_not_work_are_ruled_out(name, version, python, allowed):
    ours = [one for one in map(Requirement, PROJECT["project"]["dependencies"]) if one.name == name]
    applying = [
        one for one in ours if not one.marker or one.marker.evaluate({"python_version": python})
    ]
    assert all(version in one.specifier for one in applying) is allowed
