"""What a tool is told of the pointer and the keys on a board."""

from __future__ import annotations

from collections.abc import Collection
from math import floor
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent, QPainter

    from keeper.brightline.model.board import Point, Square


class Pointer(NamedTuple):
    """Where the mouse or the keyboard's cursor is, in squares."""

    # It may be off the board.
    point: Point
    # The nearest square that is on the board.
    square: Square
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier
    # Whether it is between a press that the tool took and its release.
    is_held: bool = False
    by_keyboard: bool = False

    @property
    def is_on_board(self) -> bool:
        return (floor(self.point[0]), floor(self.point[1])) == self.square


class Tool:
    """One way of working on a `BoardView`. Override what is needed.

    The keyboard needs no code: the arrows move a square cursor, which calls `move`, and Space
    calls `press` and `release`. Call the view's `repaint_overlay` when the overlay has changed.
    """

    cursor = Qt.CursorShape.CrossCursor
    # Whether one Space presses and the next releases, so that the arrows can drag between them.
    drags = False

    def press(self, at: Pointer) -> bool:
        """Handle the left button going down. Return False to let the drag pan the board."""
        return False

    def move(self, at: Pointer) -> None:
        """Handle the pointer moving, whether or not it is held."""

    def release(self, at: Pointer) -> None:
        """Handle the end of a press that the tool took."""

    def click(self, at: Pointer) -> None:
        """Handle a press that the tool didn't take, and that ended without panning."""

    def leave(self) -> None:
        """Handle the pointer leaving the view."""

    def key(self, event: QKeyEvent) -> bool:
        """Handle a key before the view does, and return whether it was used."""
        return False

    def cancel(self) -> bool:
        """Drop whatever is half done, as on Escape, and return whether there was anything."""
        return False

    def lifted_keys(self) -> Collection[int]:
        """Return the keys of any tokens that the overlay draws elsewhere. The view fades them."""
        return ()

    def overlay(self, painter: QPainter) -> None:
        """Draw over the board, in squares. See `pens.py` for lines and labels."""
