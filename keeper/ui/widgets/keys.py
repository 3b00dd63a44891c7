"""Keys that differ between systems. Qt itself turns Ctrl into Command on a Mac."""

import sys
from typing import NamedTuple

from PySide6.QtGui import QKeySequence


class SystemKeys(NamedTuple):
    remove: tuple[str, ...]
    trash: tuple[str, ...]
    next_file: tuple[str, ...]
    previous_file: tuple[str, ...]
    full_screen: str


def keys_on(platform: str) -> SystemKeys:
    if platform == "darwin":
        # Command+Tab and F11 are the system's own, and the key marked Delete is Backspace.
        # Qt calls the Control key Meta there.
        return SystemKeys(
            ("Backspace", "Del"),
            ("Ctrl+Backspace", "Del"),
            ("Meta+Tab",),
            ("Meta+Shift+Tab",),
            "Ctrl+Meta+F",
        )
    return SystemKeys(("Del",), ("Del",), ("Ctrl+Tab",), ("Ctrl+Shift+Tab",), "F11")


KEYS = keys_on(sys.platform)


def key_name(keys: str) -> str:
    """As this system writes it."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
