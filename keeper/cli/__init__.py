"""The commands that need no screen."""

import os
from collections.abc import Sequence

SEATS = "--seats"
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


def asks_for_seats(arguments: Sequence[str]) -> bool:
    """Return whether the arguments ask for the window with seats open."""
    return bool(arguments) and arguments[0].partition("=")[0] == SEATS


def is_command(arguments: Sequence[str]) -> bool:
    """Return whether the arguments ask for a command, and not for the window.

    A bare word that names no file counts as a command, so that a misspelt one gets an error.
    """
    if not arguments:
        return False
    first = arguments[0]
    bare = not set(first) & set("./\\") and not os.path.lexists(first)
    return first in COMMANDS or first.startswith("-") or bare
