"""The tool that draws, picks, moves and resizes zones."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import dist
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF, Qt, Signal

from keeper.brightline.board import drawing
from keeper.brightline.board.shapes import box_of
from keeper.brightline.model.board import Point, Square, Zone
from keeper.ui.brightline.encounter.board.view import STEPS
from keeper.ui.brightline.encounter.board_drawing import pens
from keeper.ui.brightline.encounter.board_editor.drawing_tool import ERASE_KEYS, SHIFT, DrawingTool
from keeper.ui.brightline.encounter.board_editor.line_tools import draw_tinted_box
from keeper.ui.widgets.announcing import announce

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent, QPainter

    from keeper.ui.brightline.encounter.board.tool import Pointer
    from keeper.ui.brightline.encounter.board.view import BoardView
    from keeper.ui.brightline.encounter.controller import EncounterController


class _Signals(QObject):
    picked = Signal()
    # A new zone has been drawn, and picked.
    drawn = Signal()


def _handles(zone: Zone) -> dict[Point, Square]:
    """Return each of a zone's corners, with the square that stays put while it is dragged."""
    (left, top), (right, bottom) = zone.corner, drawing.last_square(zone)
    return {
        (left, top): (right, bottom),
        (right + 1, top): (left, bottom),
        (left, bottom + 1): (right, top),
        (right + 1, bottom + 1): (left, top),
    }


class ZoneTool(DrawingTool):
    """A drag draws a zone, or moves or resizes the one that a click has picked."""

    drags = True

    def __init__(self, view: BoardView, controller: EncounterController) -> None:
        super().__init__(view, controller)
        self.signals = _Signals(view)
        self._place: int | None = None
        # How many zones there were when it was picked. With more or fewer, its place is another's.
        self._count = 0
        self._pressed: Pointer | None = None
        # The square that a resize keeps still.
        self._anchor: Square | None = None
        self._in_hand: Zone | None = None

    @property
    def place(self) -> int | None:
        """The picked zone's place in the board's list, if one is picked."""
        return self._place if self._count == len(self.board.zones) else None

    @property
    def zone(self) -> Zone | None:
        return None if self.place is None else self.board.zones[self.place]

    def pick(self, place: int | None) -> None:
        self._place, self._count = place, len(self.board.zones)
        self.view.repaint_overlay()
        self.signals.picked.emit()

    def edit_zone(self, text: str, edit: Callable[[Zone], Zone], run: str = "") -> bool:
        """Edit the picked zone as an undo step, and return whether that was accepted."""
        place, zone = self.place, self.zone
        if place is None or zone is None:
            return False
        run = run and f"{run} of zone {place}"
        return self.change(text, lambda board: drawing.with_zone(board, place, edit(zone)), run)

    def erase(self) -> None:
        """Erase the picked zone, if there is one."""
        if self.place is not None:
            part = drawing.Part("zone", self.place)
            self.pick(None)
            self.change("Erase the zone", partial(drawing.without_part, part=part))

    def press(self, at: Pointer) -> bool:
        self._pressed, self._anchor = at, None
        if (zone := self.zone) and not at.by_keyboard:
            handles = _handles(zone)
            nearest = min(handles, key=partial(dist, at.point))
            if dist(nearest, at.point) <= self.reach:
                self._anchor = handles[nearest]
        self.move(at)
        return True

    def _is_on_picked(self, pressed: Pointer) -> bool:
        return bool(self._anchor or (self.zone and self.zone.has(pressed.square)))

    def _dragged(self, pressed: Pointer, at: Pointer) -> Zone:
        """Return the zone that a drag has made so far."""
        zone = self.zone
        if zone is None or not self._is_on_picked(pressed):
            return drawing.spanning(Zone(name="Zone", corner=at.square), pressed.square, at.square)
        if self._anchor:
            # The handle is on a corner, so the square that it means is the one towards the anchor.
            x, y = (
                round(now) - (now > still + 0.5)
                for now, still in zip(at.point, self._anchor, strict=True)
            )
            return drawing.spanning(zone, self._anchor, self.view.nearest_square((x, y)))
        across, down = at.square[0] - pressed.square[0], at.square[1] - pressed.square[1]
        return drawing.shifted(self.board, zone, across, down)

    def move(self, at: Pointer) -> None:
        if self._pressed:
            self._in_hand = self._dragged(self._pressed, at)
            self.view.repaint_overlay()

    def release(self, at: Pointer) -> None:
        pressed = self._pressed
        if pressed is None:
            return
        dragged = self._dragged(pressed, at)
        self.cancel()
        under = drawing.zone_at(self.board, at.square)
        is_click = pressed.square == at.square and not self.is_drag(pressed.point, at.point)
        # By keyboard there is no other way to draw a zone of one square.
        if is_click and not self._anchor and (under is not None or not at.by_keyboard):
            self.pick(under)
            announce(self.view, f"{self.zone.name} is picked." if self.zone else "")
        elif self._is_on_picked(pressed):
            self.edit_zone(
                "Resize the zone" if self._anchor else "Move the zone", lambda _: dragged
            )
        elif self.change(
            "Draw a zone", partial(drawing.with_new_zone, a=pressed.square, b=at.square)
        ):
            self.pick(len(self.board.zones) - 1)
            self.signals.drawn.emit()
        self.view.repaint_overlay()

    def cancel(self) -> bool:
        was_pressed = self._pressed is not None
        self._pressed = self._in_hand = None
        return was_pressed

    def key(self, event: QKeyEvent) -> bool:
        """Resize the picked zone with Shift and an arrow, erase it with Delete, or let it go."""
        zone = self.zone
        if zone is None or self._pressed:
            return False
        if event.key() in ERASE_KEYS:
            self.erase()
            return True
        if event.key() == Qt.Key.Key_Escape:
            self.pick(None)
            return True
        if event.key() not in STEPS or not event.modifiers() & SHIFT:
            return False
        (across, down), (right, bottom) = STEPS[event.key()], drawing.last_square(zone)
        last = self.board.nearest(
            (max(zone.corner[0], right + across), max(zone.corner[1], bottom + down))
        )
        self.edit_zone("Resize the zone", partial(drawing.spanning, a=zone.corner, b=last))
        return True

    def overlay(self, painter: QPainter) -> None:
        if zone := self._in_hand:
            box = box_of(zone)
            draw_tinted_box(painter, QRectF(*box), pens.PICKED)
            pens.draw_tag(painter, box.middle, f"{zone.columns} by {zone.rows}")
        elif zone := self.zone:
            painter.setPen(pens.pen_of(painter, pens.PICKED, 2))
            painter.drawRect(QRectF(*box_of(zone)))
            for corner in _handles(zone):
                pens.draw_dot(painter, corner, pens.PICKED, 5)
