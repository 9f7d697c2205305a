import os

import pytest


def needed(found, name):
    """A test skips where a program is missing, but never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Not installed: {name}")
    return found
