"""Outside programs that some tests need."""

import os
import shutil

import pytest


def require_program(*names, how):
    """The path of the first that is on PATH. With none the test skips; in CI it fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    return missing(f"{names[0]} is not on PATH: {how}")


def missing(hint):
    """Skips the test, or in CI fails it."""
    if os.environ.get("CI"):
        pytest.fail(hint)
    pytest.skip(hint)
