import os
import shutil

import pytest


def installed(*names):
    """The path of a program that tests drive. Only CI must have it."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path
