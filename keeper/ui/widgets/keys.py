"""Keys that differ between systems. Qt itself turns Ctrl into Command on a Mac."""

import sys
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

PAGE_KEYS = (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SystemKeys(NamedTuple):
    remove: tuple[str, ...]
    trash: tuple[str, ...]
    next_file: tuple[str, ...]
    previous_file: tuple[str, ...]
    full_screen: str


def keys_on(platform: str) -> SystemKeys:
    """Return the keys for a system, named as `sys.platform` names it."""
    if platform == "darwin":
        # Command+Tab and F11 are the system's own, and the key marked Delete is Backspace.
        # Qt calls the Control key Meta there.
        return SystemKeys(
            remove=("Backspace", "Del"),
            trash=("Ctrl+Backspace", "Del"),
            next_file=("Meta+Tab",),
            previous_file=("Meta+Shift+Tab",),
            full_screen="Ctrl+Meta+F",
        )
    return SystemKeys(
        remove=("Del",),
        trash=("Del",),
        next_file=("Ctrl+Tab",),
        previous_file=("Ctrl+Shift+Tab",),
        full_screen="F11",
    )


KEYS = keys_on(sys.platform)


def key_name(keys: str) -> str:
    """Return a shortcut as this system writes it."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
