"""What the action panel and the board tell each other."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from keeper.brightline.model.board import Square


class Aim(NamedTuple):
    """What the board draws of the action in hand."""

    actor: int | None = None
    # Each has a line from the actor, with its distance.
    targets: Sequence[int] = ()
    # They are highlighted, as an Area's are.
    squares: Collection[Square] = ()


class SquareRequest(NamedTuple):
    """A request for the GM to pick a square, such as the middle of an Area."""

    # What to do, in one line.
    prompt: str
    # It returns the squares to highlight while the pointer is over a square.
    covered_from: Callable[[Square], Collection[Square]]
    picked: Callable[[Square], object]


class BoardLink(QObject):
    """Joins the action panel to the board, so that neither needs the other to be there."""

    aim_changed = Signal()
    request_changed = Signal()
    # A combatant's key, and the squares of their move from the first to the last. The move has
    # been made. One who was just put on the board has only one square.
    token_moved = Signal(int, object)
    # These ask for the board's editor: as it was left, or fitting the grid to a new picture.
    editor_wanted = Signal()
    fit_wanted = Signal()
    # The board's own picture has been kept again, so one that was missing is back.
    picture_stored = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.aim = Aim()
        self.request: SquareRequest | None = None
        # It is offered the key of each token that is clicked, and returns whether it made them a
        # target. If it didn't, the click selects them.
        self.take_target: Callable[[int], bool] = lambda _: False

    def show_aim(self, aim: Aim) -> None:
        """Have the board draw that aim. An empty `Aim` takes it away."""
        if aim != self.aim:
            self.aim = aim
            self.aim_changed.emit()

    def ask_for_square(self, request: SquareRequest | None) -> None:
        """Have the next click on the board pick a square. None, or Escape there, stops asking."""
        if request is not self.request:
            self.request = request
            self.request_changed.emit()
