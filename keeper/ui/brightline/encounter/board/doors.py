"""Finding the door that the GM means, and what can be done to it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from math import dist
from typing import TYPE_CHECKING

from keeper.brightline.board.shapes import DoorShape
from keeper.brightline.model.board import DoorState, Point, Segment
from keeper.ui.brightline.encounter.board.edits import BoardEdits
from keeper.ui.widgets.controls import add_item

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMenu

# What a door in each state can be changed to. A click does the first.
CHANGES: dict[DoorState, tuple[tuple[str, DoorState], ...]] = {
    "open": (("Shut the door", "shut"), ("Shut and lock the door", "locked")),
    "shut": (("Open the door", "open"), ("Lock the door", "locked")),
    "locked": (("Unlock and open the door", "open"), ("Unlock the door", "shut")),
}
# Doors whose middles are within this many squares may be one gate.
GATE_REACH = 3


def _distance_to(segment: Segment, point: Point) -> float:
    (x1, y1), (x2, y2) = segment
    across, down = x2 - x1, y2 - y1
    along = ((point[0] - x1) * across + (point[1] - y1) * down) / (across**2 + down**2 or 1)
    along = max(0, min(1, along))
    return dist(point, (x1 + along * across, y1 + along * down))


def doors_near(doors: Sequence[DoorShape], point: Point, reach: float) -> list[int]:
    """Return the places of the doors within that many squares of a point, the nearest first."""
    gaps = sorted((_distance_to(each.segment, point), at) for at, each in enumerate(doors))
    return [at for gap, at in gaps if gap <= reach]


def add_door_items(menu: QMenu, edits: BoardEdits, index: int) -> None:
    """Add an item for each change that can be made to a door, and one for its whole gate."""
    doors = edits.board.doors
    changes = CHANGES[doors[index].state]
    middle = Segment.of(doors[index].line).middle
    gate = [
        at
        for at, each in enumerate(doors)
        if each.state == doors[index].state
        and dist(Segment.of(each.line).middle, middle) <= GATE_REACH
    ]
    if len(gate) > 1:
        text, state = changes[0]
        text = f"{text.removesuffix(' the door')} the {len(gate)} doors here"
        add_item(menu, text, partial(edits.set_doors, text, gate, state))
    for text, state in changes:
        add_item(menu, text, partial(edits.set_doors, text, [index], state))
