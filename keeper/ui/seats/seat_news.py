"""What is remembered of a seat's actions, to tell its player and the GM about them."""

from collections.abc import Sequence
from dataclasses import dataclass

from keeper.brightline.model.encounter import OwnRoll


@dataclass
class Done:
    """Something that a seat has done, and the stored value by which an Undo of it is known."""

    title: str
    kept: object
    rolls: Sequence[OwnRoll] = ()
    is_undone: bool = False


@dataclass
class News:
    """A sentence for the seat, and how its turn and rolls stood when it was first shown."""

    text: str
    moment: object = None


def from_their_phone(name: str, title: str) -> str:
    """Return the name of the undo step for an action that a player took on their phone."""
    return f"{name}: {title}, from their phone"
