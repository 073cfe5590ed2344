"""Finding a program to run from a folder that an agent can write to."""

import shutil
from pathlib import Path


def installed_program(name: str) -> str | None:
    """Never one in the working directory, where Windows and a relative PATH entry would look."""
    found = shutil.which(name)
    return found if found and Path(found).is_absolute() else None
