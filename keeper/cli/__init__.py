"""The commands that need no screen."""

import os
from collections.abc import Sequence

COMMANDS = (
    "new",
    "show",
    "check",
    "odds",
    "forecast",
    "advise",
    "export",
    "import",
    "diff",
    "update",
)


def is_command(arguments: Sequence[str]) -> bool:
    """Return whether the arguments ask for a command, and not for the window.

    A bare word that names no file counts as a command, so that a misspelt one gets an error.
    """
    if not arguments:
        return False
    first = arguments[0]
    bare = not set(first) & set("./\\") and not os.path.lexists(first)
    return first in COMMANDS or first.startswith("-") or bare
