"""The sorts of item that a menu can hold."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QKeySequence

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

Keys = QKeySequence.StandardKey | tuple[str, ...]


@dataclass(frozen=True)
class Command:
    """A menu item that does something when it is chosen."""

    # A function gives text that changes. While that is empty, the command is out of sight.
    text: str | Callable[[], str]
    act: Callable[[], object]
    keys: Keys = ()
    # Returns why the command is disabled, or "" if it isn't.
    why_not: Callable[[], str] = lambda: ""
    # Otherwise macOS would guess from the text, and take a pack's About tab for About Keeper.
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    # For a command that switches something on and off.
    is_on: Callable[[], bool] | None = None


@dataclass(frozen=True)
class Submenu:
    """A menu within a menu, whose items are made when it opens."""

    text: str
    # Called with the submenu each time that it opens.
    fill: Callable[[QMenu], object]


@dataclass(frozen=True)
class Preference:
    """A submenu of the values of the setting called `name`."""

    text: str
    name: str
    choices: Mapping[Any, str]


# None is a separator.
Item = Command | Submenu | Preference | None
